"""DeBERTa-v3 for prediction alone. A batch's pairs stand end to end, so nothing is padded."""

import math
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import numpy.typing as npt
import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn.functional import gelu, layer_norm, pad

from factmask.files import read_json
from factmask.models.ready.attention import Remaining, position_buckets
from factmask.models.ready.dense import Dense, IntegerDense, has_integers
from factmask.models.ready.inputs import Tokens
from factmask.models.ready.parts import Parts

LABELS = ("entailment", "contradiction", "neutral")
KEPT_EVIDENCE = {3: 0.7, 6: 0.45, 8: 0.3}  # the share that goes on after a layer
_CLAIM_LAYERS = (-3, -2)  # whose mean over the claim is read out
_ROWS_AT_A_TIME = 32

Step = Callable[[Tensor], Tensor]


class _Layer(NamedTuple):
    dense: dict[str, Step]
    of_positions: tuple[Tensor, Tensor]  # (heads, buckets, size): as queries, and as keys
    after_attention: Step
    at_end: Step


class Encoder:
    """With `ranges`, as `measure_ranges` gives them, it computes in integers where it can."""

    def __init__(
        self,
        folder: Path,
        device: torch.device,
        ranges: Parts | None = None,
        kept_evidence: Mapping[int, float] = KEPT_EVIDENCE,
    ) -> None:
        self._config, self._stored = (
            read_json(folder / "config.json"),
            load_file(folder / "model.safetensors"),
        )
        self._device, self._kept_evidence = device, kept_evidence
        self._heads = self._config["num_attention_heads"]
        self._ranges = ranges if has_integers(device) else None
        self.words = self._stored["deberta.embeddings.word_embeddings.weight"]
        self._at_start = self._norm("deberta.embeddings.LayerNorm")
        self._buckets = position_buckets(self._config).to(device)
        positions = self._read("deberta.encoder.rel_embeddings.weight")
        positions = self._norm("deberta.encoder.LayerNorm")(positions)
        self._layers = [self._layer(n, positions) for n in range(self._config["num_hidden_layers"])]
        self._pool, self._classify = self._dense("pooler.dense"), self._dense("classifier")
        numbers = {label: int(number) for number, label in self._config["id2label"].items()}
        self._order = [numbers[label] for label in LABELS]

    @torch.inference_mode()
    def __call__(self, batch: Sequence[Tokens]) -> npt.NDArray[np.float32]:
        """For each pair, the logits of LABELS and then what the last layers hold of it."""
        ids = torch.tensor([token for tokens in batch for token in tokens.ids])
        states = self._at_start(self.words[ids].to(self._device, torch.float32))
        pairs, claims = [Remaining(tokens, self._buckets) for tokens in batch], []
        for number, layer in enumerate(self._layers):
            mixed, states = self._attend(number, states, pairs)
            count, mixed, states = len(states), self._filled(mixed), self._filled(states)
            states = layer.after_attention(layer.dense["merge"](mixed).add_(states))
            inner = gelu(layer.dense["widen"](states))
            states = layer.at_end(layer.dense["narrow"](inner).add_(states))[:count]
            if number - len(self._layers) in _CLAIM_LAYERS:
                each = zip(pairs, states.split(list(map(len, pairs))), strict=True)
                claims.append(torch.stack([own[pair.claim].mean(0) for pair, own in each]))
        logits = torch.stack([self._classify(gelu(self._pool(row))) for row in states])
        return torch.cat([logits[:, self._order], states, *claims], 1).cpu().numpy()

    def measure_ranges(self, batch: Sequence[Tokens]) -> Parts:
        """For each linear layer, the mean and the deviation of its inputs on these pairs."""
        watched = {
            f"ranges/{number}/{name}": dense
            for number, layer in enumerate(self._layers)
            for name, dense in layer.dense.items()
            if isinstance(dense, Dense)
        }
        for dense in watched.values():
            dense.seen = []
        self(batch)
        ranges = {}
        for name, dense in watched.items():
            rows, dense.seen = torch.cat(dense.seen or []), None
            ranges[name] = torch.stack([rows.mean(0), rows.std(0)]).cpu().numpy()
        return ranges

    def _attend(self, number: int, states: Tensor, pairs: list[Remaining]) -> tuple[Tensor, Tensor]:
        """What attention gives the tokens that go on, and their states."""
        layer, sizes = self._layers[number], list(map(len, pairs))
        is_last = number == len(self._layers) - 1  # only [CLS] is read after it
        projected = layer.dense["project"](self._filled(states))[: len(states)]
        projected = projected.unflatten(1, (3, self._heads, -1))
        mixed, kept = [], []
        for pair, own, three in zip(
            pairs, states.split(sizes), projected.split(sizes), strict=True
        ):
            query, key, value = three.permute(1, 2, 0, 3).contiguous()
            if is_last:
                query, own = query[:, :1], own[:1]
            attention = pair.attention(query, key, layer.of_positions)
            if number <= max(self._kept_evidence, default=-1):
                pair.note_interest(attention, value)
            if number in self._kept_evidence:
                rows = pair.narrow(self._kept_evidence[number])
                attention, own = attention[:, rows], own[rows]
            mixed.append((attention @ value).transpose(0, 1))
            kept.append(own)
        return torch.cat(mixed).flatten(1), torch.cat(kept)

    def _filled(self, rows: Tensor) -> Tensor:
        """With blank rows. Each size gets integer kernels of its own, which stay in memory."""
        return pad(rows, (0, 0, 0, -len(rows) % _ROWS_AT_A_TIME)) if self._ranges else rows

    def _layer(self, number: int, positions: Tensor) -> _Layer:
        name = f"deberta.encoder.layer.{number}"
        three = [self._dense(f"{name}.attention.self.{x}_proj") for x in ("query", "key", "value")]
        scale = math.sqrt(3 * self._config["hidden_size"] / self._heads)  # of three kinds of score
        query, key, _ = three
        query.weight, query.bias = query.weight / scale, query.bias / scale
        exact = {
            "project": Dense(
                *map(torch.cat, zip(*((x.weight, x.bias) for x in three), strict=True))
            ),
            "merge": self._dense(f"{name}.attention.output.dense"),
            "widen": self._dense(f"{name}.intermediate.dense"),
            "narrow": self._dense(f"{name}.output.dense"),
        }
        dense: dict[str, Step] = dict(exact)
        if ranges := self._ranges:
            for part, layer in exact.items():
                dense[part] = IntegerDense(layer, *torch.tensor(ranges[f"ranges/{number}/{part}"]))
        first, second = (
            x(positions).unflatten(1, (self._heads, -1)).transpose(0, 1).contiguous()
            for x in (query, key)
        )
        norms = (self._norm(f"{name}.{part}.LayerNorm") for part in ("attention.output", "output"))
        return _Layer(dense, (first, second), *norms)

    def _dense(self, name: str) -> Dense:
        return Dense(self._read(f"{name}.weight"), self._read(f"{name}.bias"))

    def _norm(self, name: str) -> Step:
        weight, bias = self._read(f"{name}.weight"), self._read(f"{name}.bias")
        least = self._config["layer_norm_eps"]
        return lambda rows: layer_norm(rows, weight.shape, weight, bias, least)

    def _read(self, name: str) -> Tensor:
        return self._stored[name].to(self._device, torch.float32)
