"""The claim-only baseline as the workflow sees it."""

from dataclasses import dataclass

import numpy as np
import numpy.typing as npt
import polars as pl
from scipy.sparse import csr_array

from factmask.masking.tokens.phrases import phrases_of
from factmask.models import logistic
from factmask.models.interface import History, Setup, Task, Weights

_PHRASES = "phrases"  # among the weights: in UTF-8, one to a line


@dataclass(frozen=True)
class ClaimOnly:
    weights: Weights
    phrases: list[str]
    setup: Setup

    def predict(self, pairs: pl.DataFrame) -> npt.NDArray[np.float32]:
        return logistic.probabilities(self.weights, _features(pairs, self.phrases, self.setup))


def train(task: Task, setup: Setup) -> tuple[Weights, History]:
    counts = _claim_phrases(task.train, setup)["phrase"].value_counts()
    phrases = sorted(counts.filter(pl.col("count") >= setup.settings.min_count)["phrase"])
    on_train, on_dev = (_features(pairs, phrases, setup) for pairs in (task.train, task.dev))
    weights, history = logistic.fit(task, on_train, on_dev, setup.settings.penalty)
    lines = "".join(f"{phrase}\n" for phrase in phrases)
    return {**weights, _PHRASES: np.frombuffer(lines.encode(), np.uint8)}, history


def load(weights: Weights, setup: Setup) -> ClaimOnly:
    return ClaimOnly(weights, weights[_PHRASES].tobytes().decode().split("\n")[:-1], setup)


def _claim_phrases(pairs: pl.DataFrame, setup: Setup) -> pl.DataFrame:
    return phrases_of(pairs["claim"], range(1, setup.settings.longest_phrase + 1))


def _features(pairs: pl.DataFrame, phrases: list[str], setup: Setup) -> csr_array:
    """(pairs, phrases): whether the claim has the phrase."""
    known = pl.Series("phrase", phrases, pl.String).to_frame().with_row_index("column")
    found = _claim_phrases(pairs, setup).join(known, on="phrase", maintain_order="left")
    places = (found["row"].to_numpy(), found["column"].to_numpy())
    return csr_array((np.ones(len(found)), places), shape=(len(pairs), len(phrases)))
