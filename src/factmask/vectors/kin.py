"""What WordNet 3.0 (Princeton University) says of common words. tools/make_kin.py writes the list.

A line of kin.txt holds a lemma, its opposites, the words of its sense or family, and those that it
implies, as "violin" implies "instrument".
"""

from functools import cache
from pathlib import Path

from factmask.vectors.relations import WordRelation

MOST_KIN = 16  # of one lemma

_COLUMNS = (WordRelation.OPPOSITE, WordRelation.SAME, WordRelation.IMPLIED)


def kin_of(lemma: str) -> dict[str, WordRelation]:
    columns = zip(_COLUMNS, _lines().get(lemma, "").split("|"), strict=False)
    return {word: relation for relation, words in columns for word in words.split()}


@cache
def _lines() -> dict[str, str]:
    lines = Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines()
    return dict(line.split("|", 1) for line in lines if not line.startswith("#"))
