"""Overlap ids hold within one pair, so text that moves to another pair needs new ones."""

import re
from collections import Counter

import polars as pl

from factmask.masking.shared.tags import TAG_MARK

_TAG_WITH_ID = re.compile(rf"({TAG_MARK}[^ \n]+)-([ce])([0-9]+)\b")


def unclaimed(texts: pl.Series) -> pl.Series:
    """The texts with no id that a claim could have."""
    return texts.str.replace_all(_TAG_WITH_ID.pattern, "${1}-e${3}")


def foreign(token: str) -> str:
    """A tag's id becomes one that no mask gives, until `renumbered` tidies it."""
    return _TAG_WITH_ID.sub(r"\1-\g<2>0\3", token) if TAG_MARK in token else token


def renumbered(claim: str, evidence: str) -> tuple[str, str]:
    """Ids as a mask would give them: by type, from 1, with `c` for what the claim mentions."""
    if TAG_MARK not in claim and TAG_MARK not in evidence:
        return claim, evidence
    new: dict[str, str] = {}
    counts: Counter[str] = Counter()

    def renumber(text: str, letter: str) -> str:
        def tag(old: re.Match[str]) -> str:
            if old[0] not in new:
                counts[series := f"{old[1]}-{letter}"] += 1
                new[old[0]] = f"{series}{counts[series]}"
            return new[old[0]]

        return _TAG_WITH_ID.sub(tag, text)

    return renumber(claim, "c"), renumber(evidence, "e")
