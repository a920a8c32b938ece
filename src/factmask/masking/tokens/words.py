"""What a token's spelling says of it."""

from functools import lru_cache
from typing import Literal

from factmask.masking.shared.tags import TAG_MARK
from factmask.masking.shared.word_lists import FUNCTION_WORDS, NEGATIONS

Shape = Literal["number", "name", "word"]


@lru_cache(maxsize=1 << 18)
def shape_of(token: str) -> Shape | None:
    """None for punctuation, negation and function words. A tag counts as a name."""
    word = token.lower()
    if word in FUNCTION_WORDS or word in NEGATIONS or not any(map(str.isalnum, word)):
        return None
    if token[0] == TAG_MARK:
        return "name"
    return "number" if any(map(str.isdigit, word)) else "name" if token[0].isupper() else "word"
