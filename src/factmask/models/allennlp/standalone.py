# mypy: disable-error-code="import-not-found,misc"
"""AllenNLP's side. It runs under Python 3.9, and imports nothing from factmask.

Each line of standard input is a JSON call of one of `Worker`'s methods, and gets one line in reply.
Pairs come in Parquet as lists of token ids; weights and results travel in safetensors files.
"""

from __future__ import annotations

import json
import os
import random
import sys
import time
from typing import Any

import allennlp
import pyarrow.parquet as pq
import torch
from allennlp.data import Instance, Token, Vocabulary
from allennlp.data.data_loaders import SimpleDataLoader, allennlp_collate
from allennlp.data.fields import MetadataField, TensorField, TextField
from allennlp.data.samplers import BucketBatchSampler
from allennlp.data.token_indexers import SingleIdTokenIndexer
from allennlp.modules import FeedForward
from allennlp.modules.matrix_attention import DotProductMatrixAttention
from allennlp.modules.text_field_embedders import BasicTextFieldEmbedder
from allennlp.modules.token_embedders import Embedding
from allennlp.nn import Activation
from allennlp.nn.util import move_to_device
from allennlp.training import GradientDescentTrainer, TrainerCallback
from allennlp_models.pair_classification.models import DecomposableAttention
from safetensors.numpy import load_file, save_file

_LAYERS = {
    "project": "_text_field_embedder.token_embedder_tokens._projection",
    "attend1": "_attend_feedforward._module._linear_layers.0",
    "attend2": "_attend_feedforward._module._linear_layers.1",
    "compare1": "_compare_feedforward._module._linear_layers.0",
    "compare2": "_compare_feedforward._module._linear_layers.1",
    "aggregate1": "_aggregate_feedforward._linear_layers.0",
    "aggregate2": "_aggregate_feedforward._linear_layers.1",
}
_INDEXERS = {"tokens": SingleIdTokenIndexer(namespace=None, feature_name="text_id")}
_STANCES = 4


class MaskedAttention(DecomposableAttention):
    """AllenNLP's model. Only the loss is ours: a label may allow several stances."""

    def forward(self, premise: Any, hypothesis: Any, allowed: Any, row: Any) -> dict[str, Any]:
        output: dict[str, Any] = super().forward(premise, hypothesis)
        log_probabilities = output["label_logits"].log_softmax(dim=1) + allowed.log()
        output["loss"] = -log_probabilities.logsumexp(dim=1).mean()
        return output


class Batches(SimpleDataLoader):
    """Indexed instances, batched by length as in AllenNLP's own configs."""

    def __init__(self, instances: list[Any], batch_size: int, vocabulary: Any) -> None:
        super().__init__(instances, batch_size, vocab=vocabulary)
        for instance in instances:
            instance.index_fields(vocabulary)
        self.sampler = BucketBatchSampler(batch_size, ["premise", "hypothesis"])

    def __iter__(self) -> Any:
        for rows in self.sampler.get_batch_indices(self.instances):
            batch = allennlp_collate([self.instances[row] for row in rows])
            yield batch if self.cuda_device is None else move_to_device(batch, self.cuda_device)


class Schedule(TrainerCallback):
    """Sets the learning rate of each batch."""

    def __init__(self, optimizer: Any, rates: list[float]) -> None:
        super().__init__("")
        self.optimizer, self.rates = optimizer, iter(rates)
        self.on_batch()

    def on_batch(self, *_: Any, **__: Any) -> None:
        rate = next(self.rates, 0.0)
        for group in self.optimizer.param_groups:
            group["lr"] = rate * group["pace"]


class Worker:
    def build(self, settings: dict[str, Any], vectors: str, device: str) -> dict[str, str]:
        """Row 0 of the vectors is for padding."""
        self.settings, self.device = settings, torch.device("cuda:0" if device == "cuda" else "cpu")
        self.sets: dict[str, Batches] = {}
        self.vocabulary = Vocabulary()
        self.vocabulary.add_tokens_to_namespace(list(map(str, range(_STANCES))), "labels")
        matrix = torch.from_numpy(load_file(vectors)["vectors"])
        size, dropout = settings["hidden_size"], settings["dropout"]
        relu, linear = Activation.by_name("relu")(), Activation.by_name("linear")()
        embedding = Embedding(matrix.shape[1], len(matrix), size, weight=matrix, trainable=False)
        self.model = MaskedAttention(
            self.vocabulary,
            BasicTextFieldEmbedder({"tokens": embedding}),
            FeedForward(size, 2, size, relu, dropout),
            DotProductMatrixAttention(),
            FeedForward(2 * size, 2, size, relu, dropout),
            FeedForward(2 * size, 2, [size, _STANCES], [relu, linear], [dropout, 0.0]),
        ).to(self.device)
        named = dict(self.model.named_parameters())
        self.weights = {
            f"{ours}.{part}": named[f"{theirs}.{part}"]
            for ours, theirs in _LAYERS.items()
            for part in ("weight", "bias")
        }
        return {"allennlp": allennlp.__version__, "torch": torch.__version__}

    def read(self, name: str, pairs: str) -> None:
        def text(ids: list[int]) -> Any:
            return TextField(
                [tokens.get(i) or tokens.setdefault(i, Token(text_id=i)) for i in ids], _INDEXERS
            )

        tokens: dict[int, Any] = {}
        table = pq.read_table(pairs)
        rows = (row for chunk in table.to_batches(1000) for row in chunk.to_pylist())
        instances = [
            Instance(
                {
                    "premise": text(row["evidence"]),
                    "hypothesis": text(row["claim"]),
                    "allowed": TensorField(torch.tensor(row["allowed"])),
                    "row": MetadataField(number),
                }
            )
            for number, row in enumerate(rows)
        ]
        self.sets[name] = Batches(instances, self.settings["batch_size"], self.vocabulary)

    def train_epoch(
        self, name: str, state: str, rates: list[float], paces: dict[str, float], seed: int
    ) -> dict[str, float]:
        """Updates the file `state`: the weights, and the optimiser's `moments` of each.

        `paces` has some layers' shares of the rates.
        """
        arrays = self._load(state)
        kind = {"adam": torch.optim.Adam, "adagrad": torch.optim.Adagrad}[
            self.settings["optimizer"]
        ]
        groups = [
            {"params": [weight], "pace": paces.get(key.partition(".")[0], 1.0)}
            for key, weight in self.weights.items()
        ]
        optimizer = kind(groups, self.settings["learning_rate"])
        for key, value in arrays.items():
            weight, _, moment = key.partition("/")
            if moment:
                on = "cpu" if moment == "step" else self.device
                optimizer.state[self.weights[weight]][moment] = torch.tensor(value, device=on)
        random.seed(seed)
        torch.manual_seed(seed)
        trainer = GradientDescentTrainer(
            self.model,
            optimizer,
            self.sets[name],
            num_epochs=1,
            cuda_device=self.device.index if self.device.type == "cuda" else -1,
            grad_clipping=self.settings["gradient_clamp"],
            callbacks=[Schedule(optimizer, rates)],
            enable_default_callbacks=False,
        )
        started = time.process_time()
        loss = trainer.train()["training_loss"]
        seconds = time.process_time() - started
        tensors: dict[str, Any] = dict(self.weights)
        for key, weight in self.weights.items():
            tensors.update({f"{key}/{m}": value for m, value in optimizer.state[weight].items()})
        save_file({key: value.detach().cpu().numpy() for key, value in tensors.items()}, state)
        return {"loss": loss, "cpu_seconds": seconds}

    @torch.no_grad()
    def predict(self, name: str, state: str, result: str, attention: bool) -> dict[str, float]:
        """Writes `logits`, and if asked each row's claim-to-evidence attention under its number."""
        self._load(state)
        self.model.eval()
        batches = self.sets[name]
        batches.set_target_device(self.device)
        arrays = {"logits": torch.empty(len(batches.instances), _STANCES).numpy()}
        started = time.process_time()
        for batch in batches:
            output = self.model(**batch)
            arrays["logits"][batch["row"]] = output["label_logits"].cpu().numpy()
            if attention:
                arrays.update(zip(map(str, batch["row"]), output["h2p_attention"].cpu().numpy()))  # noqa: B905
        seconds = time.process_time() - started
        save_file(arrays, result)
        return {"cpu_seconds": seconds}

    def _load(self, state: str) -> dict[str, Any]:
        arrays: dict[str, Any] = load_file(state)
        for name, weight in self.weights.items():
            weight.data.copy_(torch.tensor(arrays[name]))
        return arrays


def main() -> None:
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # whatever a library prints stays out of the replies
    worker = Worker()
    for line in sys.stdin:
        method, arguments = json.loads(line)
        print(json.dumps(getattr(worker, method)(**arguments)), file=replies, flush=True)


if __name__ == "__main__":
    main()
