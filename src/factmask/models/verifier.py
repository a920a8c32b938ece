"""What the trainer asks of a neural model."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import NamedTuple, Protocol

import numpy as np
import numpy.typing as npt
import polars as pl
import torch

from factmask.augmentation.pipeline import as_read
from factmask.datasets.labels import STANCES
from factmask.hardware import torch_device
from factmask.models.interface import Setup, Weights
from factmask.models.token_runs import Indices, same_shapes
from factmask.progress import track

Forward = Callable[[Indices], torch.Tensor]  # from some pairs to (pairs, stances): logits


class Pace(NamedTuple):
    """How fast some parameters learn."""

    share: float = 1.0  # of the learning rate, on average over the batches
    every: int = 1  # they learn from one batch in so many, and the others spare their gradients


class Examples(Protocol):
    """Pairs in the form that one network reads."""

    def order(self, random: np.random.Generator) -> Indices:
        """All pairs, with those side by side that need little padding in one batch."""

    def training(self, random: np.random.Generator) -> Forward:
        """For one epoch, whose chance must all come from `random`."""

    def predict(self) -> npt.NDArray[np.float32]:
        """(pairs, stances): probabilities."""


def predict_in_batches(forward: Forward, lengths: Indices, slots: int) -> npt.NDArray[np.float32]:
    """(pairs, stances): probabilities. `lengths` has a row for each pair."""
    batches = track(list(same_shapes(lengths, slots)), "predicting")
    return probabilities_of(len(lengths), ((pairs, forward(pairs)) for pairs in batches))


def probabilities_of(
    count: int, batches: Iterable[tuple[Indices, torch.Tensor]]
) -> npt.NDArray[np.float32]:
    """From each batch's pairs and logits. They leave a GPU in one copy, since each copy waits."""
    probabilities = np.empty((count, len(STANCES)), np.float32)
    if done := [(pairs, logits.float().softmax(dim=1)) for pairs, logits in batches]:
        rows, values = zip(*done, strict=True)
        probabilities[np.concatenate(rows)] = torch.cat(values).cpu().numpy()
    return probabilities


class Verifier(ABC):
    network: torch.nn.Module

    def __init__(self, setup: Setup) -> None:
        self.setup, self.device = setup, torch_device(setup.device)

    @abstractmethod
    def encode(self, pairs: pl.DataFrame) -> Examples: ...

    def paces(self, pairs: int) -> dict[Pace, list[torch.nn.Parameter]]:
        """The parameters by their pace, in a training on so many pairs."""
        return {Pace(): list(self.network.parameters())}

    def extras(self) -> Weights:
        """What a model folder holds besides the network's own arrays."""
        return {}

    def predict(self, pairs: pl.DataFrame) -> npt.NDArray[np.float32]:
        return self.encode(as_read(pairs, self.setup.settings)).predict()

    def restore(self, weights: Weights) -> None:
        """Load the network's own arrays from among the stored ones."""
        names = self.network.state_dict()
        self.network.load_state_dict({name: torch.tensor(weights[name]) for name in names})
