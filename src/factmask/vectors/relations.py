"""How common English words relate, which their vectors do not tell. The list is model-written.

A line of relations.txt holds words of one sense, and after a bar their opposites. Under `rivals`
its words exclude each other, and under `mutual` they hold both ways, as "marry" does.
"""

from enum import IntEnum
from functools import cache
from pathlib import Path

import numpy as np
import numpy.typing as npt

from factmask.vectors.word_forms import stem_of

Line = list[list[str]]  # one or two sides
DIRECTED = ("scales", "more and less", "later and earlier")  # sections whose first side is more


class WordRelation(IntEnum):
    NONE = 0
    RIVAL = 1
    OPPOSITE = 2
    SAME = 3
    IMPLIED = 4


@cache
def sections() -> dict[str, list[Line]]:
    found = {}
    for section in Path(__file__).with_suffix(".txt").read_text("utf-8").split("\n\n"):
        title, *lines = section.splitlines()
        found[title.strip("[]")] = [[side.split() for side in line.split("|")] for line in lines]
    return found


@cache
def entries() -> dict[str, int]:
    """The listed words, numbered from 1."""
    sides = (side for lines in sections().values() for line in lines for side in line)
    words = dict.fromkeys(word for side in sides for word in side)
    return {word: number for number, word in enumerate(words, 1)}


def listed_form(word: str, lemma: str) -> str:
    """The listed word that stands for this one, or "" if there is none."""
    known = entries()
    return (
        word if word in known else lemma if lemma in known else _by_stem().get(stem_of(lemma), "")
    )


@cache
def relation_table() -> npt.NDArray[np.int8]:
    """(entries + 1, entries + 1): the `WordRelation` of two entries."""
    table = np.zeros((len(entries()) + 1,) * 2, np.int8)

    def relate(first: list[str], second: list[str], relation: WordRelation) -> None:
        block = np.ix_(*([entries()[word] for word in side] for side in (first, second)))
        table[block] = np.maximum(table[block], relation)

    for title, lines in sections().items():
        within = {"rivals": WordRelation.RIVAL, "mutual": WordRelation.NONE}
        for line in lines:
            for side in line:
                relate(side, side, within.get(title, WordRelation.SAME))
            if len(line) == 2:
                relate(line[0], line[1], WordRelation.OPPOSITE)
    return np.maximum(table, table.T)


@cache
def related(word: str, relation: WordRelation) -> list[str]:
    """The other listed words that stand in that relation to a word, which may be inflected."""
    own, words = listed_form(word, word), ["", *entries()]
    found = np.flatnonzero(relation_table()[entries().get(own, 0)] == relation).tolist()
    return [words[number] for number in found if words[number] != own]


@cache
def directions() -> dict[str, int]:
    """1 for a word that means more or later, and -1 for one that means less or earlier."""
    return {
        word: sign
        for title in DIRECTED
        for line in sections()[title]
        for sign, side in zip((1, -1), line, strict=True)
        for word in side
    }


@cache
def words_under(title: str) -> frozenset[str]:
    return frozenset(word for line in sections()[title] for side in line for word in side)


@cache
def _by_stem() -> dict[str, str]:
    return {stem_of(word): word for word in reversed(entries())}
