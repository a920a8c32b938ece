"""Decomposable Attention as the workflow sees it."""

import polars as pl
import torch

from factmask.hardware import seeded
from factmask.models.bags import Bags
from factmask.models.decomposable_attention.examples import BagExamples
from factmask.models.decomposable_attention.network import Network
from factmask.models.decomposable_attention.settings import ATTENTION_LAYERS
from factmask.models.decomposable_attention.vocabulary import (
    Vocabulary,
    as_weights,
    vectors_of,
    vocabulary_of,
)
from factmask.models.interface import Setup, Weights
from factmask.models.verifier import Pace, Verifier


class DecomposableAttention(Verifier):
    network: Network

    def __init__(self, setup: Setup, vocabulary: Vocabulary) -> None:
        super().__init__(setup)
        self.vocabulary, settings = vocabulary, setup.settings
        with seeded(setup.seed):
            network = Network(setup.vectors.matrix.shape[1], settings.hidden_size, settings.pooling)
        self.network = network.to(self.device)

    def extras(self) -> Weights:
        return as_weights(self.vocabulary)

    def vectors(self, bags: Bags) -> torch.Tensor:
        return torch.from_numpy(vectors_of(bags, self.setup, self.vocabulary)).to(self.device)

    def paces(self, pairs: int) -> dict[Pace, list[torch.nn.Parameter]]:
        share = self.setup.settings.attention_pace(pairs)
        slow = Pace(share, min(self.setup.settings.attention_every, int(1 / share)))
        paces: dict[Pace, list[torch.nn.Parameter]] = {Pace(): [], slow: []}
        for name, layer in self.network.named_children():
            paces[slow if name in ATTENTION_LAYERS else Pace()] += layer.parameters()
        return paces

    def encode(self, pairs: pl.DataFrame) -> BagExamples:
        bags = Bags.of(pairs)
        return BagExamples(self.network, bags, self.vectors(bags), self.setup.settings)


def untrained(setup: Setup, train: pl.DataFrame) -> DecomposableAttention:
    is_closed = setup.settings.vocabulary == "source"
    return DecomposableAttention(setup, set(Bags.of(train).vocabulary) if is_closed else None)


def load(weights: Weights, setup: Setup) -> DecomposableAttention:
    loaded = DecomposableAttention(setup, vocabulary_of(weights))
    loaded.restore(weights)
    return loaded
