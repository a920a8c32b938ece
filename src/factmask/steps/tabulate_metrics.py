"""Each run's overall scores."""

from pathlib import Path

from factmask.evaluation.scores import IS_OVERALL, RUN, SCORES
from factmask.reporting.csv_files import write_csv


def run(scores: list[Path], metrics: Path) -> None:
    frame = SCORES.read(*scores).filter(IS_OVERALL)
    write_csv(metrics, frame.select(*RUN, "metric", "value"), decimals=4)
