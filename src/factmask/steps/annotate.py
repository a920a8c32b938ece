"""Annotate one shard of a data set's distinct texts."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import polars as pl

from factmask.annotation.annotator import annotate, load_annotator
from factmask.annotation.reuse import taken_over
from factmask.annotation.store import ANNOTATIONS, to_frame
from factmask.datasets.pairs import TEXTS
from factmask.environment import Environment
from factmask.masking.tag_rules import code_of_rules
from factmask.progress import track
from factmask.sources.receipts import Receipt

_CHARACTERS_PER_CHUNK = 500_000


def run(
    texts: Path,
    model: Path,
    annotations: Path,
    backend: str,
    shard: int,
    shards: int,
    environment: Environment,
    both_texts: Sequence[Path] = (),
    earlier: Sequence[Path] = (),
) -> None:
    """`earlier` are the annotations of a data set with many of the same texts."""
    receipt = Receipt.read(model)
    annotator = load_annotator(backend, receipt.locate(environment), environment.device)
    wanted = TEXTS.scan(texts).filter(pl.col("text_id") % shards == shard).collect()
    known = taken_over(ANNOTATIONS, wanted["text_id"], both_texts, earlier)
    chunks = (
        wanted.join(known, on="text_id", how="anti", maintain_order="left")
        .with_columns(chunk=pl.col("text").str.len_chars().cum_sum() // _CHARACTERS_PER_CHUNK)
        .partition_by("chunk")
    )
    frames = (
        to_frame(ANNOTATIONS, chunk["text_id"], annotate(annotator, chunk["text"].to_list()))
        for chunk in track(chunks, str(annotations))
    )
    about = {"backend": backend, "model": receipt.model_dump(), "code": code_of_rules(backend)}
    ANNOTATIONS.write(annotations, chain([known], frames), annotator=about)
