"""Pairs as an encoder reads them."""

from typing import Any

import numpy as np
import numpy.typing as npt
import polars as pl
import torch
from torch import Tensor

from factmask.hardware import reduced_precision
from factmask.masking.shared.tags import TAG_MARK
from factmask.models.token_runs import Indices, roughly_sorted, round_up
from factmask.models.transformer.settings import Settings
from factmask.models.verifier import Forward, predict_in_batches

_LETTERS_PER_TOKEN = 20  # more than any text has on average
_PAIRS_PER_CHUNK = 1_000
_SLOTS_PER_BATCH = 1_024


def closed_tags(texts: pl.Series) -> pl.Series:
    """With a mark after each tag too, or `person-c1` would be found in `person-c12`."""
    return texts.str.replace_all(f"{TAG_MARK}[^ ]+", f"${{0}}{TAG_MARK}")


def _start_of(texts: pl.Series, tokens: int) -> pl.Series:
    """The tokenizer's own cutting takes quadratic time, so it gets little more than it keeps."""
    words = texts.str.head(tokens * _LETTERS_PER_TOKEN).str.split(" ")
    return words.list.head(tokens).list.join(" ")


class PieceExamples:
    def __init__(self, network: Any, tokenizer: Any, pairs: pl.DataFrame, settings: Settings):
        self._network, self._settings = network, settings
        self._rows: list[npt.NDArray[np.int32]] = []  # each is (2, pieces): ids and segments
        for chunk in pairs.iter_slices(_PAIRS_PER_CHUNK):
            sides = (_start_of(chunk[side], settings.max_tokens) for side in ("claim", "evidence"))
            encoded = tokenizer.encode_batch_fast(list(zip(*map(closed_tags, sides), strict=True)))
            self._rows += [np.array([pair.ids, pair.type_ids], np.int32) for pair in encoded]
        self.lengths = np.array([row.shape[1] for row in self._rows], np.int64)

    def order(self, random: np.random.Generator) -> Indices:
        return roughly_sorted(self.lengths, random)

    def training(self, random: np.random.Generator) -> Forward:
        torch.manual_seed(int(random.integers(1 << 63)))  # the encoder's dropout
        self._network.train()
        return self._logits

    @torch.no_grad()
    def predict(self) -> npt.NDArray[np.float32]:
        self._network.eval()
        precision = "float32" if self._settings.precision == "float32" else "auto"
        with reduced_precision(precision, self._network.device):
            return predict_in_batches(self._logits, self.lengths[:, None], _SLOTS_PER_BATCH)

    def _logits(self, pairs: Indices) -> Tensor:
        config, lengths = self._network.config, self.lengths[pairs, None]
        slots = min(round_up(int(lengths.max())), self._settings.max_tokens)
        padded = np.zeros((2, len(pairs), slots), np.int64)
        padded[0] = config.pad_token_id or 0
        for place, pair in enumerate(pairs):
            padded[:, place, : self.lengths[pair]] = self._rows[pair]
        inputs = {"input_ids": padded[0], "attention_mask": np.arange(slots) < lengths}
        if getattr(config, "type_vocab_size", 0) > 1:
            inputs["token_type_ids"] = padded[1]
        tensors = {name: torch.from_numpy(v).to(self._network.device) for name, v in inputs.items()}
        logits: Tensor = self._network(**tensors).logits
        return logits
