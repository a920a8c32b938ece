"""Tag the supersenses of one shard of annotated texts."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import polars as pl

from factmask.annotation.first_sense import FirstSense
from factmask.annotation.store import ANNOTATIONS, SUPERSENSES, to_frame, to_texts
from factmask.annotation.wordnet import LEXICON

_TEXTS_PER_CHUNK = 2_000


def run(annotations: Path, lexicon: Path, supersenses: Path) -> None:
    tagger = FirstSense(LEXICON.read(lexicon))

    def frames() -> Iterator[pl.DataFrame]:
        for chunk in ANNOTATIONS.read(annotations).iter_slices(_TEXTS_PER_CHUNK):
            tagged = [replace(text, supersenses=tagger.tag(text)) for text in to_texts(chunk)]
            yield to_frame(SUPERSENSES, chunk["text_id"], tagged)

    about = {"tagger": "first_sense", **LEXICON.about(lexicon)}
    SUPERSENSES.write(supersenses, frames(), supersenses=about)
