"""The assessments of all evaluation sets as CSV, with Holm's correction across them."""

from pathlib import Path

from factmask.evaluation.assessment import (
    CONFUSIONS,
    DIFFERENCES,
    INTERVALS,
    LABEL_SCORES,
    with_verdicts,
)
from factmask.evaluation.scores import SCORES
from factmask.reporting.csv_files import write_csv


def run(
    scores: list[Path],
    label_scores: list[Path],
    confusions: list[Path],
    intervals: list[Path],
    differences: list[Path],
    metrics_table: Path,
    label_table: Path,
    confusion_table: Path,
    interval_table: Path,
    test_table: Path,
) -> None:
    write_csv(metrics_table, SCORES.read(*scores), decimals=4)
    write_csv(label_table, LABEL_SCORES.read(*label_scores))
    write_csv(confusion_table, CONFUSIONS.read(*confusions))
    write_csv(interval_table, INTERVALS.read(*intervals))
    confidence = DIFFERENCES.about(differences[0])["confidence"]
    write_csv(test_table, with_verdicts(DIFFERENCES.read(*differences), confidence), decimals=4)
