"""The claim-evidence pair, and how a data set is stored: pairs that point at distinct texts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from heapq import nsmallest
from pathlib import Path
from typing import NamedTuple

import polars as pl

from factmask.datasets.sampling import draw
from factmask.storage import Format

# The columns that stay with a pair through every stage.
PAIR_COLUMNS = {"id": pl.String, "split": pl.String, "story": pl.String, "label": pl.String}
WEIGHT = {"weight": pl.Float64}  # since version 2; null in a data set without weights
PAIRS = Format(
    "pairs", 2, {**PAIR_COLUMNS, "claim": pl.UInt32, "evidence": pl.List(pl.UInt32), **WEIGHT}
)
TEXTS = Format("texts", 1, {"text_id": pl.UInt32, "text": pl.String})

# In the place of a split: why a pair is left out.
CROSSING, COPY, SAME_STORY, NO_EVIDENCE = "crossing", "copy", "same_story", "no_evidence"
LEFT_OUT = {
    CROSSING: "would tie two drawn splits together",
    COPY: "repeat a test or dev pair",
    SAME_STORY: "share a story with a test or dev pair",
    NO_EVIDENCE: "cite only sentences that the dump lacks",
}


class Pair(NamedTuple):
    id: str  # unique within its split
    split: str
    story: str  # pairs of one story are not independent
    label: str  # a key of `labels.STANCES_OF`
    claim: str
    evidence: Sequence[str]
    weight: float | None = None  # in training


def dev_weights(train: pl.Series, dev: pl.Series, crossing: Mapping[str, int]) -> dict[str, float]:
    """For each label, the weight that gives it the share of dev that it had before the draw.

    Crossing pairs are mostly `unrelated`, so without it dev would favour a model that never says
    so. A dev split that lost no pair is taken as it is.
    """
    before, in_dev = Counter(train) + Counter(dev) + Counter(crossing), Counter(dev)
    return {label: before[label] / count for label, count in in_dev.items()} if crossing else {}


def read_split(pairs: Path, texts: Path, split: str) -> list[Pair]:
    text = TEXTS.read(texts)["text"].to_list()
    rows = PAIRS.read(pairs).filter(split=split).rows()
    return [
        Pair(key, split, story, label, text[claim], [text[part] for part in evidence], weight)
        for key, _, story, label, claim, evidence, weight in rows
    ]


def read_sample(pairs: Path, texts: Path, splits: Sequence[str], most: int) -> list[Pair]:
    """Always the same pairs, in a random order. A smaller sample is the start of a larger one."""
    found = (pair for split in splits for pair in read_split(pairs, texts, split))
    return nsmallest(most, found, key=lambda pair: draw("sample", (pair.split, pair.id)))


def weights_of(pairs: pl.DataFrame) -> pl.Series:
    """The training weights, scaled to a mean of 1. Without any, all pairs weigh the same."""
    given = pairs.get_column("weight", default=pl.ones(len(pairs), eager=True)).fill_null(1)
    bounded = given / given.max()  # or their sum could overflow
    return (bounded / bounded.mean()).alias("weight")
