"""Texts in the plain words that the rules read."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from factmask.masking.tokens.layers import LEMMA_MARK, with_lemma
from factmask.masking.tokens.words import shape_of
from factmask.models.aligner.grammar.idioms import without_idioms
from factmask.models.aligner.grammar.sentence import word_for
from factmask.vectors.kin import kin_of
from factmask.vectors.relations import WordRelation

_NUMBER = r"(?:[$£€] )?([0-9]{1,3}(?:,[0-9]{3}){0,4}(?:\.[0-9]{1,9})?)"
_CHANGE = re.compile(
    rf"[a-z]{{1,9}}{LEMMA_MARK}(?:go|move|change|shift)"
    rf"(?= from {_NUMBER} (?:[^ ]+ ){{0,4}}to {_NUMBER}(?![0-9]))"
)
_BY_RATIO = {0.5: "halve", 2: "double", 3: "triple"}


def reworded(texts: Iterable[str]) -> list[str]:
    """A text has a sentence to a line."""
    plain = cache(_plain)
    return ["\n".join(map(plain, text.split("\n"))) for text in texts]


def _plain(line: str) -> str:
    tokens = (_CHANGE.sub(_trend, line) if " from " in line else line).split(" ")
    if len(tokens) > 1 and _is_common(tokens[0]) and shape_of(tokens[1]) != "name":
        tokens[0] = tokens[0].lower()
    return " ".join(without_idioms(tokens))


def _trend(change: re.Match[str]) -> str:
    """The verb that "went" stands for in "went from 20 to 30"."""
    old, new = (float(number.replace(",", "")) for number in change.groups())
    verb = _BY_RATIO.get(new / (old or 1), "increase" if new > old else "decrease")
    return with_lemma(f"{verb}d", verb)


@lru_cache(maxsize=1 << 16)
def _is_common(token: str) -> bool:
    """Whether a capital only opens its sentence."""
    word = word_for(token)
    is_known = word.listed or WordRelation.IMPLIED in kin_of(word.bare).values()
    return word.shape == "name" and token[1:].islower() and bool(is_known)
