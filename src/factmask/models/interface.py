"""What the workflow asks of a model. Pairs are frames of `masking.store.MASKED`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Protocol, cast

import numpy as np
import numpy.typing as npt
import polars as pl

from factmask.datasets.labels import LabelSpace
from factmask.models.card import Card
from factmask.models.registry import Method
from factmask.models.released import with_guessed_layers
from factmask.vectors.store import Vectors


@dataclass(frozen=True)
class Task:
    """All that a training sees: the source domain's train and dev pairs, and nothing else."""

    name: str
    train: pl.DataFrame
    dev: pl.DataFrame
    labels: LabelSpace
    scratch: Path  # for checkpoints
    teachers: Sequence[pl.DataFrame] = ()  # the training pairs under the mask of each teacher
    dev_weights: Mapping[str, float] = field(default_factory=dict)  # by label; 1 for any other

    def dev_score(self, probabilities: npt.NDArray[np.float32], metric: str = "official") -> float:
        """The source's `official` metric, or plain `accuracy`, in percent."""
        return self._score(self.labels.probabilities(probabilities).argmax(axis=1), metric)

    def epoch_entry(
        self, epoch: int, loss: float, score: float, metric: str = "official"
    ) -> dict[str, float]:
        """An entry of a `History`, with the score of the best constant answer beside `score`."""
        constant = max(self._score(label, metric) for label in range(len(self.labels.labels)))
        return {"epoch": epoch, "loss": loss, "dev_score": score, "constant_score": constant}

    def _score(self, predicted: npt.NDArray[np.int64] | int, metric: str) -> float:
        gold = self.labels.gold(self.dev["label"])
        credit = self.labels.credit() if metric == "official" else np.eye(len(self.labels.labels))
        weights = self.dev["label"].replace_strict(self.dev_weights, default=1.0).to_numpy()
        return float(100 * (weights @ credit[gold, predicted]) / (weights @ credit[gold, gold]))


@dataclass(frozen=True)
class Setup:
    """What training and prediction share."""

    settings: Any
    vectors: Vectors
    seed: int
    device: str


Weights = dict[str, npt.NDArray[Any]]
History = list[dict[str, float]]  # one `Task.epoch_entry` per epoch


class Predictor(Protocol):
    def predict(self, pairs: pl.DataFrame) -> npt.NDArray[np.float32]:
        """(pairs, stances): probabilities, from the columns `claim` and `evidence`."""


class ModelCode(Protocol):
    """A model's module. It has `train`, or else `untrained` for the trainer that it names."""

    def train(self, task: Task, setup: Setup) -> tuple[Weights, History]: ...

    def untrained(self, setup: Setup, train: pl.DataFrame) -> Any:
        """A `verifier.Verifier` for these training pairs."""

    def load(self, weights: Weights, setup: Setup) -> Predictor: ...


def model_of(method: Method) -> ModelCode:
    return cast(ModelCode, import_module(method.module))


def predictor_of(
    card: Card, weights: Weights, vectors: Vectors, device: str, *, light: bool = False
) -> Predictor:
    """With `light`, a CPU uses the model's module of that name, if it has one."""
    setup = Setup(card.method.typed_settings, vectors, card.seed, device)
    module = f"factmask.models.{card.method.model}.light"
    is_light = light and device == "cpu" and find_spec(module)
    code = cast(ModelCode, import_module(module)) if is_light else model_of(card.method)
    predictor = code.load(weights, setup)
    is_guessing = setup.settings.layers and not card.trained_on.get("layered")
    return _Guessing(predictor) if is_guessing else predictor


@dataclass(frozen=True)
class _Guessing:
    predictor: Predictor

    def predict(self, pairs: pl.DataFrame) -> npt.NDArray[np.float32]:
        return self.predictor.predict(with_guessed_layers(pairs))
