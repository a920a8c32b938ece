"""All scores in one long table."""

from pathlib import Path

from factmask.evaluation.scores import SCORES
from factmask.reporting.csv_files import write_csv


def run(scores: list[Path], metrics: Path) -> None:
    write_csv(metrics, SCORES.read(*scores).drop("doubt"), decimals=4)
