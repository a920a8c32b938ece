"""The word-overlap baseline as the workflow sees it."""

from dataclasses import dataclass

import numpy as np
import numpy.typing as npt
import polars as pl
from scipy.sparse import csr_array

from factmask.masking.shared.word_lists import FUNCTION_WORDS
from factmask.masking.tokens.phrases import phrases_of
from factmask.models import logistic
from factmask.models.interface import History, Setup, Task, Weights


@dataclass(frozen=True)
class WordOverlap:
    weights: Weights

    def predict(self, pairs: pl.DataFrame) -> npt.NDArray[np.float32]:
        return logistic.probabilities(self.weights, overlap(pairs))


def train(task: Task, setup: Setup) -> tuple[Weights, History]:
    return logistic.fit(task, overlap(task.train), overlap(task.dev), setup.settings.penalty)


def load(weights: Weights, setup: Setup) -> WordOverlap:
    return WordOverlap(weights)


def overlap(pairs: pl.DataFrame) -> csr_array:
    """(pairs, 1): the share of the claim's distinct content words that the evidence has, or 0."""
    texts = pairs["evidence"].unique(maintain_order=True)  # many pairs share one article
    numbers = pl.int_range(len(texts), eager=True)
    text_of_pair = pairs["evidence"].replace_strict(texts, numbers).cast(pl.UInt32)
    claimed = (
        phrases_of(pairs["claim"], [1])
        .filter(~pl.col("phrase").is_in(FUNCTION_WORDS))
        .with_columns(text=pl.lit(text_of_pair).gather(pl.col("row")))
    )
    found = claimed.join(
        phrases_of(texts, [1]).rename({"row": "text"}), on=["text", "phrase"], how="semi"
    )
    shared, total = (np.bincount(words["row"], minlength=len(pairs)) for words in (found, claimed))
    return csr_array((shared / np.maximum(total, 1))[:, None])
