"""Tidy a data set's texts for annotation."""

from functools import cache
from pathlib import Path

import polars as pl

from factmask.annotation.tidying.pairs import tidy_claim, tidy_evidence
from factmask.datasets.pairs import PAIRS, TEXTS
from factmask.masking.tag_rules import TIDYING, code_of_rules


def run(pairs: Path, texts: Path, tidy_pairs: Path, tidy_texts: Path) -> None:
    """A text keeps its id. A claim that its pairs spell in several ways gets further ones."""
    frame, raw = PAIRS.read(pairs), TEXTS.read(texts)["text"].to_list()
    tidy = {n: tidy_evidence(raw[n]) for n in frame["evidence"].explode().unique()}

    @cache
    def id_of(original: int, text: str) -> int:
        free = original if tidy.get(original, text) == text else len(raw)
        if free == len(raw):
            raw.append(text)
        tidy[free] = text
        return free

    claims = [
        id_of(claim, tidy_claim(raw[claim], [tidy[part] for part in evidence]))
        for claim, evidence in frame.select("claim", "evidence").iter_rows()
    ]
    about = PAIRS.about(pairs) | {TIDYING: code_of_rules(TIDYING)}
    TEXTS.write(tidy_texts, TEXTS.frame(sorted(tidy.items())))
    PAIRS.write(tidy_pairs, frame.with_columns(claim=pl.Series(claims)), **about)
