"""The aligner as the workflow sees it."""

import math
from dataclasses import replace

import polars as pl

from factmask.errors import FactmaskError
from factmask.models.aligner.examples import SequenceExamples
from factmask.models.aligner.network import Network
from factmask.models.aligner.sequences import Lexicon, Sequences
from factmask.models.hardware import seeded
from factmask.models.interface import History, Setup, Task, Weights
from factmask.models.trainer import train_verifier
from factmask.models.verifier import Verifier


class Aligner(Verifier):
    network: Network

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        with seeded(setup.seed):
            self.network = Network(setup.vectors.matrix.shape[1], setup.settings).to(self.device)

    def encode(self, pairs: pl.DataFrame) -> SequenceExamples:
        sequences = Sequences.of(pairs)
        lexicon = Lexicon.of(sequences.vocabulary, self.setup, self.device)
        return SequenceExamples(self.network, sequences, lexicon, self.setup.settings)


def train(task: Task, setup: Setup) -> tuple[Weights, History]:
    settings = setup.settings
    pairs = min(len(task.train), settings.subsample or len(task.train))
    epochs = min(settings.epochs, math.ceil(settings.enough_pairs / pairs))
    if (settings.average_from or 0) > epochs:
        raise FactmaskError(
            f"The config is wrong: average_from is past the last epoch of {task.name}, which "
            f"enough_pairs cuts to {epochs}. Lower average_from, or raise enough_pairs."
        )
    setup = replace(setup, settings=settings.model_copy(update={"epochs": epochs}))
    return train_verifier(task, setup, lambda _: Aligner(setup))[1:]


def load(weights: Weights, setup: Setup) -> Aligner:
    loaded = Aligner(setup)
    loaded.restore(weights)
    return loaded
