"""Why a score may say nothing. Such a cell is marked, and no verdict rests on it."""

from collections.abc import Iterable, Mapping
from typing import Any

from factmask.evaluation.metrics import Confusion

FEWEST_PAIRS = 30
_NEARLY_ALL = 0.99


def doubts_of(confusion: Confusion, about: Mapping[str, Any]) -> str | None:
    """For one run. `about` is what its file of predictions says of the model."""
    pairs, gold, answers = confusion.sum(), confusion.sum(axis=1), confusion.sum(axis=0)
    is_meant = about.get("model") == "constant"
    is_uniform = answers.max() >= (_NEARLY_ALL if gold.max() < _NEARLY_ALL * pairs else 1) * pairs
    is_idle = about.get("beats_constant") is False
    found = {
        f"the test set has fewer than {FEWEST_PAIRS} pairs": pairs < FEWEST_PAIRS,
        "the test set has one label": gold.max() == pairs,
        "the model gives one answer": is_uniform and not is_meant,
        "the model does no better than a constant on dev": is_idle and not is_meant,
    }
    return joined(doubt for doubt, holds in found.items() if holds)


def joined(doubts: Iterable[str | None]) -> str | None:
    """Several runs' doubts as one text."""
    parts = (part for text in doubts if text for part in text.split("; "))
    return "; ".join(dict.fromkeys(parts)) or None
