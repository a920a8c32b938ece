"""Compare our OA-NER with the output of the paper's authors."""

from pathlib import Path

from factmask.annotation.annotator import load_annotator
from factmask.diagnosis.annotation_quality import authors
from factmask.environment import Environment
from factmask.files import write_text
from factmask.reporting.csv_files import write_csv
from factmask.sources.receipts import Receipt


def run(
    model: Path,
    plain: Path,
    masked: Path,
    scores: Path,
    disagreements: Path,
    backend: str,
    environment: Environment,
) -> None:
    annotator = load_annotator(backend, Receipt.read(model).locate(environment), environment.device)
    words = authors.align(annotator, plain, masked)
    write_csv(scores, authors.summarise(words))
    write_text(disagreements, authors.disagreements(words).write_ndjson())
