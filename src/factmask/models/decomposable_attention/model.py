"""Decomposable Attention as the workflow sees it."""

import numpy as np
import polars as pl
import torch

from factmask.hardware import seeded
from factmask.models.bags import Bags
from factmask.models.decomposable_attention.examples import BagExamples
from factmask.models.decomposable_attention.network import Network
from factmask.models.decomposable_attention.settings import ATTENTION_LAYERS
from factmask.models.interface import Setup, Weights
from factmask.models.verifier import Pace, Verifier
from factmask.vectors.embedding import embed

_VOCABULARY = "vocabulary"  # among the weights: the source's words in UTF-8, one to a line


class DecomposableAttention(Verifier):
    network: Network

    def __init__(self, setup: Setup, vocabulary: set[str] | None) -> None:
        super().__init__(setup)
        self.vocabulary, settings = vocabulary, setup.settings
        with seeded(setup.seed):
            network = Network(setup.vectors.matrix.shape[1], settings.hidden_size, settings.pooling)
        self.network = network.to(self.device)

    def extras(self) -> Weights:
        if self.vocabulary is None:
            return {}
        return {_VOCABULARY: np.frombuffer("\n".join(sorted(self.vocabulary)).encode(), np.uint8)}

    def vectors(self, bags: Bags) -> torch.Tensor:
        setup, noise = self.setup, self.setup.settings.tag_noise
        matrix = embed(bags.vocabulary, setup.vectors, setup.seed, self.vocabulary, noise)
        return torch.from_numpy(matrix).to(self.device)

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
    words = weights.get(_VOCABULARY)
    vocabulary = None if words is None else set(words.tobytes().decode().split("\n"))
    loaded = DecomposableAttention(setup, vocabulary)
    loaded.restore(weights)
    return loaded
