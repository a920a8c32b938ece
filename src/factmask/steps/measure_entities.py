"""Score the annotator's entities on WikiGold."""

from pathlib import Path

import polars as pl

from factmask.annotation.annotator import load_annotator
from factmask.diagnosis.annotation_quality.corpora import read_wikigold
from factmask.diagnosis.annotation_quality.entities import score_entities
from factmask.diagnosis.annotation_quality.spans import annotate_anew
from factmask.environment import Environment
from factmask.reporting.csv_files import write_csv
from factmask.sources.receipts import Receipt


def run(model: Path, wikigold: Path, scores: Path, backend: str, environment: Environment) -> None:
    gold = read_wikigold(wikigold)
    annotator = load_annotator(backend, Receipt.read(model).locate(environment), environment.device)
    rows = score_entities(gold, annotate_anew(annotator, gold))
    write_csv(scores, pl.DataFrame([{"annotator": backend, **row} for row in rows]))
