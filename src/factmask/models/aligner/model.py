"""The aligner as the workflow sees it."""

import numpy as np
import polars as pl
import torch

from factmask.hardware import seeded
from factmask.models.aligner.examples import SequenceExamples
from factmask.models.aligner.network import Network
from factmask.models.aligner.second_opinion import PACE
from factmask.models.aligner.sequences import Lexicon, Sequences
from factmask.models.interface import Setup, Weights
from factmask.models.verifier import Pace, Verifier


class Aligner(Verifier):
    network: Network
    has_rules = True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        with seeded(setup.seed):
            self.network = Network(setup.vectors.matrix.shape[1], setup.settings).to(self.device)

    def paces(self, pairs: int) -> dict[Pace, list[torch.nn.Parameter]]:
        paces: dict[Pace, list[torch.nn.Parameter]] = {}
        for name, parameter in self.network.named_parameters():
            pace = Pace(PACE if name.startswith("second_opinion") else 1.0)
            paces.setdefault(pace, []).append(parameter)
        return paces

    def encode(self, pairs: pl.DataFrame) -> SequenceExamples:
        sequences = Sequences.of(pairs, plainly=self.has_rules)
        lexicon = Lexicon.of(sequences.vocabulary, self.setup, self.device)
        return SequenceExamples(self.network, sequences, lexicon, self.setup.settings)


def untrained(setup: Setup, train: pl.DataFrame) -> Aligner:
    return Aligner(setup)


def load(weights: Weights, setup: Setup) -> Aligner:
    loaded = Aligner(setup)
    # A folder of release 0.1.0 has no weights for the contrasts, and zeros leave it as it was.
    blank = loaded.network.contrasts.state_dict(prefix="contrasts.")
    loaded.has_rules = blank.keys() <= weights.keys()
    loaded.restore({name: np.zeros(value.shape) for name, value in blank.items()} | weights)
    return loaded
