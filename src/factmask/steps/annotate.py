"""Annotate one shard of a data set's distinct texts."""

from pathlib import Path

import polars as pl

from factmask.annotation.annotator import annotate, load_annotator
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
) -> None:
    receipt = Receipt.read(model)
    annotator = load_annotator(backend, receipt.locate(environment), environment.device)
    chunks = (
        TEXTS.scan(texts)
        .filter(pl.col("text_id") % shards == shard)
        .with_columns(chunk=pl.col("text").str.len_chars().cum_sum() // _CHARACTERS_PER_CHUNK)
        .collect()
        .partition_by("chunk")
    )
    frames = (
        to_frame(ANNOTATIONS, chunk["text_id"], annotate(annotator, chunk["text"].to_list()))
        for chunk in track(chunks, str(annotations))
    )
    about = {"backend": backend, "model": receipt.model_dump()}
    ANNOTATIONS.write(annotations, frames, annotator=about | {"code": code_of_rules(backend)})
