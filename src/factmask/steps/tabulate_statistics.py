"""All scores, their intervals and the paired tests, as CSV."""

from pathlib import Path

import polars as pl

from factmask.evaluation.design import Design
from factmask.evaluation.results import Results
from factmask.evaluation.scores import IS_OVERALL, RUN
from factmask.reporting.csv_files import write_csv


def run(
    scores: list[Path],
    metrics: Path,
    label_scores: Path,
    confusions: Path,
    intervals: Path,
    tests: Path,
    design: Design,
) -> None:
    results = Results.read(scores, design)
    overall = results.scores.filter(IS_OVERALL)
    write_csv(metrics, overall.select(*RUN, "metric", "value", "doubt"), decimals=4)
    by_label = results.scores.filter(~IS_OVERALL, pl.col("metric") != "count")
    wide = by_label.pivot("metric", index=[*RUN, "label"], values="value")
    write_csv(label_scores, wide.cast({"pairs": pl.Int64}))
    counts = results.scores.filter(metric="count").cast({"value": pl.Int64})
    write_csv(confusions, counts.select(*RUN, gold="label", prediction="prediction", count="value"))
    write_csv(intervals, results.intervals)
    write_csv(tests, results.tests, decimals=4)
