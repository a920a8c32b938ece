"""Apply one mask to all pairs of a data set."""

import gc
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl

from factmask.annotation.store import ANNOTATIONS, SUPERSENSES, to_texts
from factmask.annotation.text import join
from factmask.datasets.pairs import PAIRS
from factmask.masking import registry
from factmask.masking.store import MASKED
from factmask.progress import track

_PAIRS_PER_CHUNK = 20_000


def run(
    pairs: Path,
    annotations: list[Path],
    supersenses: list[Path],
    masked: Path,
    mask: str,
    settings: dict[str, Any],
) -> None:
    texts = ANNOTATIONS.read(*annotations)
    about = PAIRS.about(pairs) | ANNOTATIONS.about(annotations[0])
    if supersenses:
        texts = texts.join(SUPERSENSES.read(*supersenses), on="text_id")
        about |= SUPERSENSES.about(supersenses[0])
    gc.freeze()
    gc.set_threshold(1_000_000)  # masks make millions of small objects, and no cycles
    chunks = list(PAIRS.read(pairs).iter_slices(_PAIRS_PER_CHUNK))
    frames = _masked(track(chunks, str(masked)), texts, registry.load(mask, settings))
    MASKED.write(masked, frames, **about, mask={"name": mask, "settings": settings})


def _masked(
    chunks: Iterator[pl.DataFrame], texts: pl.DataFrame, mask: registry.Mask
) -> Iterator[pl.DataFrame]:
    for pairs in chunks:
        ids = pl.concat([pairs["claim"], pairs["evidence"].explode()])
        needed = texts.filter(pl.col("text_id").is_in(ids.implode()))
        text = dict(zip(needed["text_id"], to_texts(needed), strict=True))
        claims, evidences = [], []
        for claim_id, evidence_ids in pairs.select("claim", "evidence").rows():
            claim, evidence = mask(text[claim_id], join([text[part] for part in evidence_ids]))
            claims.append(" ".join(claim))
            evidences.append(" ".join(evidence))
        yield pairs.with_columns(claim=pl.Series(claims), evidence=pl.Series(evidences))
