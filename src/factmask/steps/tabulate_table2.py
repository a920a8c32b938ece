"""The paper's Table 2: annotate one pair, and apply every mask to it."""

from pathlib import Path
from typing import Any

import polars as pl

from factmask.annotation.annotator import annotate, load_annotator
from factmask.annotation.supersenses import open_tagger
from factmask.annotation.tidying.pairs import tidy_claim, tidy_evidence
from factmask.environment import Environment
from factmask.evaluation.settings import Table2Pair
from factmask.files import read_json
from factmask.masking import registry
from factmask.masking.shared.tags import TAG_MARK
from factmask.reporting.csv_files import write_csv
from factmask.reporting.table2 import TABLE2
from factmask.sources.receipts import Receipt


def run(
    model: Path,
    tagger: list[Path],
    table: Path,
    masked: Path,
    pair: Table2Pair,
    backend: str,
    tidy: bool,
    masks: list[tuple[str, str, dict[str, Any]]],
    environment: Environment,
) -> None:
    """`masks` has each one's name, source and settings. `tagger` is empty if none needs it."""
    annotator = load_annotator(backend, Receipt.read(model).locate(environment))
    claim, evidence = pair.claim, pair.evidence
    if tidy:
        evidence = tidy_evidence(evidence)
        claim = tidy_claim(claim, [evidence])
    texts = annotate(annotator, [claim, evidence])
    if tagger:
        texts = open_tagger(read_json(tagger[0]), environment).tag(texts)
    frame = TABLE2.frame([
        (name, *map(" ".join, registry.load(source, settings)(*texts)))
        for name, source, settings in masks
    ])  # fmt: skip
    TABLE2.write(masked, frame)
    write_csv(table, frame.with_columns(pl.all().str.replace_all(TAG_MARK, "")))
