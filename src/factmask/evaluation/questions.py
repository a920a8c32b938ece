"""The pairs that every verifier of one comparison is asked, and its answers."""

from pathlib import Path

import polars as pl

from factmask.datasets.pairs import Pair
from factmask.storage import Format

# The file's `about` has each domain's `labels`.
QUESTIONS = Format(
    "questions",
    1,
    {
        **dict.fromkeys(("id", "domain", "story", "label", "claim"), pl.String),
        "evidence": pl.List(pl.String),
        "is_renamed": pl.Boolean,  # then it has the id of its original
    },
)
# For each question, the probabilities of FEVER's labels.
ANSWERS = Format("answers", 1, {"probabilities": pl.Array(pl.Float32, 3)})
TEMPLATES = "templates"  # in the place of a domain


def read_questions(path: Path) -> list[tuple[Pair, bool]]:
    """Each with whether it is renamed. Its `split` holds its domain."""
    return [(Pair(*row[:-1]), row[-1]) for row in QUESTIONS.read(path).rows()]
