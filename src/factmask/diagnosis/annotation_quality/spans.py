"""Precision and recall of spans, between texts whose tokens may differ."""

from collections.abc import Iterable, Sequence, Set
from itertools import accumulate
from typing import NamedTuple

from factmask.annotation.annotator import Annotator, annotate
from factmask.annotation.text import Span, Text


class Place(NamedTuple):
    """A span by its characters, with white space not counted."""

    sentence: int
    start: int
    end: int
    label: str


def annotate_anew(annotator: Annotator, gold: Sequence[Text]) -> list[Text]:
    """What the annotator makes of the words alone: it sees no gold tag, lemma or span."""
    return annotate(annotator, [" ".join(text.tokens) for text in gold])


def places(texts: Sequence[Text], spans: Iterable[Iterable[Span]]) -> set[Place]:
    """A final period is left out, since tokenisers disagree on abbreviations."""
    found = set()
    for number, (text, of_text) in enumerate(zip(texts, spans, strict=True)):
        offsets = [0, *accumulate(map(len, text.tokens))]
        for start, end, label in of_text:
            period = text.tokens[end - 1].endswith(".")
            found.add(Place(number, offsets[start], offsets[end] - period, label))
    return found


def agreement(gold: Set[object], found: Set[object]) -> dict[str, float]:
    """Counts, and scores in percent."""
    right = 100 * len(gold & found)
    return {
        "gold": len(gold),
        "found": len(found),
        "precision": right / max(len(found), 1),
        "recall": right / max(len(gold), 1),
        "f1": 2 * right / max(len(gold) + len(found), 1),
    }
