"""Supersenses without context: each word gets that of its lemma's first sense in WordNet."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import polars as pl

from factmask.annotation.text import Span, Text
from factmask.annotation.wordnet import LEXICON, WORD_CLASS_OF_POS, read_lexicon


def prepare(folder: Path, wordnet: Path) -> None:
    LEXICON.write(folder / "lexicon.parquet", read_lexicon(wordnet))


class Tagger:
    def __init__(self, folder: Path) -> None:
        lexicon = LEXICON.read(folder / "lexicon.parquet")
        rows = lexicon.select("lemma", "word_class", pl.col("supersenses").list.first()).rows()
        self._senses = {(lemma, word_class): sense for lemma, word_class, sense in rows}

    def tag(self, texts: Sequence[Text]) -> list[Text]:
        return [replace(text, supersenses=self._spans(text)) for text in texts]

    def _spans(self, text: Text) -> list[Span]:
        return [
            Span(index, index + 1, sense)
            for index, (lemma, pos) in enumerate(zip(text.lemmas, text.pos, strict=True))
            if (sense := self._senses.get((lemma.lower(), WORD_CLASS_OF_POS.get(pos))))
        ]
