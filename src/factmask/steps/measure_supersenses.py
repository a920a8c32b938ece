"""Score both supersense taggers on SemCor's held-out documents, or on STREUSLE."""

from pathlib import Path

import polars as pl

from factmask.annotation.annotator import load_annotator
from factmask.annotation.semcor import read_semcor
from factmask.annotation.supersenses import open_tagger
from factmask.diagnosis.annotation_quality.corpora import read_streusle
from factmask.diagnosis.annotation_quality.spans import annotate_anew
from factmask.diagnosis.annotation_quality.supersenses import score_taggers
from factmask.environment import Environment
from factmask.reporting.csv_files import write_csv
from factmask.sources.receipts import Receipt


def run(
    model: Path,
    wordnet: Path,
    semcor: Path,
    streusle: list[Path],
    scores: Path,
    backend: str,
    taggers: list[str],
    environment: Environment,
) -> None:
    sources = {"wordnet": Receipt.read(wordnet), "semcor": Receipt.read(semcor)}
    about = {name: source.model_dump() for name, source in sources.items()}
    opened = {name: open_tagger({"tagger": name, **about}, environment) for name in taggers}
    annotator = load_annotator(backend, Receipt.read(model).locate(environment), environment.device)
    if streusle:
        gold = read_streusle(*streusle)
        cases = [("dev", backend, gold, annotate_anew(annotator, gold))]
    else:
        folders = {name: source.locate(environment) for name, source in sources.items()}
        parts = read_semcor(folders["semcor"], folders["wordnet"], "dev", "test")
        cases = [
            (part, tags, gold, texts)
            for part, gold in parts.items()
            for tags, texts in ((backend, annotate_anew(annotator, gold)), ("gold", gold))
        ]
    rows = [
        {"part": part, "annotator": tags, **row}
        for part, tags, gold, texts in cases
        for row in score_taggers(opened, gold, texts)
    ]
    write_csv(scores, pl.DataFrame(rows))
