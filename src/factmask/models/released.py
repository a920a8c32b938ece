"""Models of release 0.1.0 learnt from guesses: full stops for sentences, and stems for lemmas."""

import re
from functools import lru_cache

import polars as pl

from factmask.masking.tokens.layers import with_lemma, without_lemmas

_SENTENCE_END = r" ([.!?](?: [”)])*) "
_TOKEN = re.compile("[^ \n]+")


def with_guessed_layers(pairs: pl.DataFrame) -> pl.DataFrame:
    bare = without_lemmas(pl.col("claim", "evidence")).str.replace_all("\n", " ")
    pairs = pairs.with_columns(bare)
    pairs = pairs.with_columns(pl.col("evidence").str.replace_all(_SENTENCE_END, " $1\n"))
    return pairs.with_columns(
        pl.Series(side, map(_with_stems, pairs[side]), pl.String) for side in ("claim", "evidence")
    )


@lru_cache(maxsize=256)
def _with_stems(text: str) -> str:
    return _TOKEN.sub(lambda token: with_lemma(token[0], _stem(token[0].lower())), text)


def _stem(word: str) -> str:
    return word.removesuffix("s")[:5] if word.isalpha() and len(word) > 3 else word
