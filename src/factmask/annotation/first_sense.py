"""Supersenses without context: each word gets that of its lemma's first sense in WordNet."""

import polars as pl

from factmask.annotation.text import Span, Text
from factmask.annotation.wordnet import WORD_CLASS_OF_POS


class FirstSense:
    def __init__(self, lexicon: pl.DataFrame) -> None:
        rows = lexicon.select("lemma", "word_class", pl.col("supersenses").list.first()).rows()
        self._senses = {(lemma, word_class): sense for lemma, word_class, sense in rows}

    def tag(self, text: Text) -> list[Span]:
        return [
            Span(index, index + 1, sense)
            for index, (lemma, pos) in enumerate(zip(text.lemmas, text.pos, strict=True))
            if (sense := self._senses.get((lemma.lower(), WORD_CLASS_OF_POS.get(pos))))
        ]
