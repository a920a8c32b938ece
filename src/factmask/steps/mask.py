"""Apply one mask to all pairs of a data set."""

import gc
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

import polars as pl

from factmask.annotation.store import ANNOTATIONS, SUPERSENSES, to_texts
from factmask.annotation.text import Text, join
from factmask.annotation.windows import by_window
from factmask.datasets.pairs import PAIRS
from factmask.masking import registry
from factmask.masking.store import MASKED
from factmask.masking.tag_rules import code_of_rules, reference
from factmask.masking.tokens.layers import masked_texts
from factmask.progress import track

_Masking = Callable[[Text, Text], tuple[str, str]]

_PAIRS_PER_WINDOW = 200_000
_PAIRS_PER_CHUNK = 1_000  # small enough to stay in the processor's cache
_PAIRS_PER_ROW_GROUP = 20_000


def run(
    pairs: Path,
    annotations: list[Path],
    supersenses: list[Path],
    masked: Path,
    mask: str,
    settings: dict[str, Any],
    scratch: Path,
    layered: bool = False,
) -> None:
    """`layered` texts keep their sentences and lemmas."""
    about = PAIRS.about(pairs) | ANNOTATIONS.about(annotations[0])
    windows = partial(PAIRS.batches, [pairs], _PAIRS_PER_WINDOW)
    needed = list(map(_text_ids, windows()))
    texts = by_window(ANNOTATIONS, annotations, needed, scratch)
    if supersenses:
        senses = by_window(SUPERSENSES, supersenses, needed, scratch)
        texts = map(partial(pl.DataFrame.join, on="text_id"), texts, senses)
        about |= SUPERSENSES.about(supersenses[0])
    gc.freeze()
    gc.set_threshold(10_000_000)  # masks make millions of small objects, and no cycles
    apply = partial(masked_texts, registry.load(mask, settings), layered=layered)
    frames = (
        frame
        for window in windows()
        for frame in _masked_window(window, next(texts), apply, str(masked))
    )
    described = {"name": reference(mask), "settings": settings, "code": code_of_rules(mask)}
    MASKED.write(masked, frames, **about, mask=described, layered=layered)


def _text_ids(pairs: pl.DataFrame) -> pl.Series:
    return pl.concat([pairs["claim"], pairs["evidence"].explode()]).unique()


def _masked_window(
    pairs: pl.DataFrame, texts: pl.DataFrame, mask: _Masking, task: str
) -> Iterator[pl.DataFrame]:
    """Pairs with the same evidence are masked in a row, so that it is prepared once."""
    texts = texts.sort("text_id").rechunk()
    chunks = list(pairs.with_row_index("row").sort("evidence").iter_slices(_PAIRS_PER_CHUNK))
    done = pl.concat(_masked_chunk(chunk, texts, mask) for chunk in track(chunks, task))
    return done.sort("row").iter_slices(_PAIRS_PER_ROW_GROUP)


def _masked_chunk(pairs: pl.DataFrame, texts: pl.DataFrame, mask: _Masking) -> pl.DataFrame:
    needed = texts[texts["text_id"].search_sorted(_text_ids(pairs))]
    text = dict(zip(needed["text_id"].to_list(), to_texts(needed), strict=True))
    claims, evidences = [], []
    rows = zip(pairs["evidence"].to_list(), pairs["claim"].to_list(), strict=True)
    for evidence_ids, group in groupby(rows, itemgetter(0)):
        whole = join([text[part] for part in evidence_ids])
        for _, claim_id in group:
            claim, evidence = mask(text[claim_id], whole)
            claims.append(claim)
            evidences.append(evidence)
    return pairs.with_columns(claim=pl.Series(claims), evidence=pl.Series(evidences))
