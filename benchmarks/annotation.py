"""The annotate step, through to Parquet, against spaCy used directly. On FNC's test set."""

from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
import spacy

from benchmarks.timing import cpu_seconds
from factmask.annotation.store import ANNOTATIONS
from factmask.datasets.pairs import PAIRS, TEXTS
from factmask.environment import Environment
from factmask.sources.receipts import Receipt
from factmask.steps import annotate

PAIRS_ONE_BY_ONE = 200  # the peer's time per pair does not depend on their number


def measure(results):
    pairs = (
        PAIRS.read(results / "datasets/fnc/pairs.parquet").filter(split="test").explode("evidence")
    )
    ids = pl.concat([pairs["claim"], pairs["evidence"]]).implode()
    texts = TEXTS.read(results / "datasets/fnc/texts.parquet").filter(pl.col("text_id").is_in(ids))
    receipt, environment = results.parent / "resources/annotator.json", Environment()
    with TemporaryDirectory() as folder:
        source, output = Path(folder, "texts.parquet"), Path(folder, "annotations.parquet")
        TEXTS.write(source, texts)
        ours = cpu_seconds(annotate.run, source, receipt, output, "spacy", 0, 1, environment)
        tokens = ANNOTATIONS.read(output)["tokens"].list.len().sum()

    pipeline = spacy.load(Receipt.read(receipt).locate(environment), exclude=["parser"])
    pipeline.enable_pipe("senter")
    text = dict(texts.rows())
    some = pairs.sample(PAIRS_ONE_BY_ONE, seed=0).select("claim", "evidence").rows()
    per_pair = cpu_seconds(lambda: [list(pipeline.pipe([text[c], text[e]])) for c, e in some])
    yield "annotate", len(pairs) / ours, len(some) / per_pair
    bare = cpu_seconds(lambda: sum(1 for _ in pipeline.pipe(text.values(), batch_size=32)))
    yield "annotate_overhead", tokens / ours, tokens / bare
