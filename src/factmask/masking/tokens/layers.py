"""Masked text that keeps its annotation: a sentence to a line, and each lemma behind its token."""

from bisect import bisect_right
from functools import lru_cache

import polars as pl

from factmask.annotation.text import Text
from factmask.masking.registry import Mask
from factmask.masking.shared.tags import TAG_MARK

LEMMA_MARK = "\x1e"  # white space, like TAG_MARK; a token that is its own lemma has none
_FARTHEST = 1_000  # tokens that a mask may take out in a row


def masked_texts(mask: Mask, claim: Text, evidence: Text, *, layered: bool) -> tuple[str, str]:
    """A pair as models get it. A claim is read whole, so it is always one line."""
    first, second = mask(claim, evidence)
    if not layered:
        return " ".join(first), " ".join(second)
    return with_layers(first, claim).replace("\n", " "), with_layers(second, evidence)


def with_layers(masked: list[str], source: Text) -> str:
    """A mask returns bare tokens, so each is traced to its next occurrence in the source.

    A tag, or a word that the source lacks, stays in the sentence of the next token to be read.
    """
    if masked is source.tokens:
        return _unmasked(source)
    return _traced(masked, source)


def word_of(token: str) -> str:
    return token.partition(LEMMA_MARK)[0]


def lemma_of(token: str) -> str:
    return token.rpartition(LEMMA_MARK)[2].lower()


def with_lemma(word: str, lemma: str) -> str:
    return word if lemma.lower() == word.lower() else word + LEMMA_MARK + lemma.replace(" ", "_")


def without_lemmas(texts: pl.Expr) -> pl.Expr:
    return texts.str.replace_all(f"{LEMMA_MARK}[^ \n]*", "")


@lru_cache(maxsize=256)  # many pairs share one article
def _unmasked(source: Text) -> str:
    return _traced(source.tokens, source)


def _traced(masked: list[str], source: Text) -> str:
    sentences: dict[int, list[str]] = {}
    unread = 0
    for token in masked:
        place = unread
        if not token.startswith(TAG_MARK):
            try:
                place = source.tokens.index(token, unread, unread + _FARTHEST)
                token, unread = with_lemma(token, source.lemmas[place]), place + 1
            except ValueError:
                pass
        sentences.setdefault(bisect_right(source.sentence_starts, place), []).append(token)
    return "\n".join(map(" ".join, sentences.values()))
