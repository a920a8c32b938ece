"""A closer look at FEVER, for the rows of transfer.csv."""

from pathlib import Path

from factmask.evaluation.design import Design
from factmask.evaluation.results import Results
from factmask.reporting.csv_files import write_csv
from factmask.reporting.paper.tables import FEVER_COLUMNS, fever_table


def run(scores: list[Path], table: Path, design: Design) -> None:
    found = fever_table(Results.read(scores, design))
    write_csv(table, found.select("method", "train", *FEVER_COLUMNS))
