"""Tidying the two sides of a pair."""

from collections.abc import Sequence

from factmask.annotation.tidying.casing import as_running_text, is_headline
from factmask.annotation.tidying.debris import with_lists_apart, without_debris


def tidy_evidence(text: str) -> str:
    text = without_debris(text)
    lines = [as_running_text(x, [text]) if _may_be_heading(x) else x for x in text.split("\n")]
    return with_lists_apart("\n".join(lines))


def tidy_claim(claim: str, evidence: Sequence[str]) -> str:
    """A headline takes its capitals from the evidence, which must be tidy already."""
    claim = without_debris(claim)
    return as_running_text(claim, evidence) if is_headline(claim) else with_lists_apart(claim)


def _may_be_heading(line: str) -> bool:
    """A short line is more often a name, and one with commas a list of them."""
    return line.count(" ") >= 4 and (line.count(",") < 2 or line.isupper())
