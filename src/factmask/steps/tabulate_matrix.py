"""The transfer matrix: every training domain against every evaluation set."""

from pathlib import Path

import polars as pl

from factmask.evaluation.scores import SCORES, Basis
from factmask.files import write_json, write_text
from factmask.reporting import matrix
from factmask.reporting.csv_files import write_csv


def run(
    scores: list[Path],
    table: Path,
    description: Path,
    text: Path,
    train_on: list[str],
    evaluate_on: list[str],
) -> None:
    frame = SCORES.read(*scores).filter(
        pl.col("train").is_in(train_on), pl.col("eval").is_in(evaluate_on)
    )
    basis = Basis.of(map(SCORES.about, scores))
    means, described = matrix.table(frame), matrix.describe(frame, basis)
    write_csv(table, means)
    write_json(description, described)
    write_text(text, matrix.as_text(means, described))
