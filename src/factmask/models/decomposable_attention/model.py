"""Decomposable Attention as the workflow sees it."""

import numpy as np
import numpy.typing as npt
import polars as pl
import torch

from factmask.datasets.labels import stance_sets
from factmask.models.bags import Bags
from factmask.models.decomposable_attention import inference
from factmask.models.decomposable_attention.network import Network
from factmask.models.decomposable_attention.trainer import Trainer
from factmask.models.embedding import embed
from factmask.models.fitting import fit
from factmask.models.hardware import torch_device
from factmask.models.interface import History, Setup, Task, Weights

_VOCABULARY = "vocabulary"  # among the weights: the source's words in UTF-8, one to a line


class Verifier:
    def __init__(self, setup: Setup, vocabulary: set[str] | None) -> None:
        self.setup, self.vocabulary = setup, vocabulary
        self.device = torch_device(setup.device)
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(setup.seed)
            self.network = Network(setup.vectors.matrix.shape[1], setup.settings.hidden_size)
        self.network.to(self.device)

    @classmethod
    def untrained(cls, setup: Setup, train: Bags) -> "Verifier":
        return cls(setup, set(train.vocabulary) if setup.settings.vocabulary == "source" else None)

    def stored_vocabulary(self) -> Weights:
        if self.vocabulary is None:
            return {}
        return {_VOCABULARY: np.frombuffer("\n".join(sorted(self.vocabulary)).encode(), np.uint8)}

    def vectors(self, bags: Bags) -> torch.Tensor:
        matrix = embed(bags.vocabulary, self.setup.vectors, self.setup.seed, self.vocabulary)
        return torch.from_numpy(matrix).to(self.device)

    def predict(self, pairs: pl.DataFrame) -> npt.NDArray[np.float32]:
        bags = Bags.of(pairs)
        return inference.predict(self.network, bags, self.vectors(bags))


def train(task: Task, setup: Setup) -> tuple[Weights, History]:
    settings, bags, dev_bags = setup.settings, Bags.of(task.train), Bags.of(task.dev)
    verifier = Verifier.untrained(setup, bags)
    network, dev_vectors = verifier.network, verifier.vectors(dev_bags)
    allowed = stance_sets(task.train["label"].to_list())
    trainer = Trainer(network, bags, verifier.vectors(bags), allowed, settings, setup.seed)
    weights, history = fit(
        task,
        network,
        trainer.optimizer,
        lambda epoch: trainer.run_epoch(epoch, task.name),
        lambda: inference.predict(network, dev_bags, dev_vectors),
        settings,
    )
    return weights | verifier.stored_vocabulary(), history


def load(weights: Weights, setup: Setup) -> Verifier:
    layers = dict(weights)
    words = layers.pop(_VOCABULARY, None)
    verifier = Verifier(setup, None if words is None else set(words.tobytes().decode().split("\n")))
    verifier.network.load_state_dict({name: torch.tensor(value) for name, value in layers.items()})
    return verifier
