"""The claim-evidence pair, and how a data set is stored: pairs that point at distinct texts."""

from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from factmask.storage import Format

# The columns that stay with a pair through every stage.
PAIR_COLUMNS = {"id": pl.String, "split": pl.String, "story": pl.String, "label": pl.String}
PAIRS = Format("pairs", 1, {**PAIR_COLUMNS, "claim": pl.UInt32, "evidence": pl.List(pl.UInt32)})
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
