"""Scores in Parquet: one row per cell and metric."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import polars as pl

from factmask.datasets.labels import LABEL_SPACES
from factmask.evaluation.metrics import all_metrics, confusion_matrix
from factmask.evaluation.predictions import PREDICTIONS
from factmask.storage import Format

CELL_COLUMNS = {
    "method": pl.String,
    "mask": pl.String,
    "train": pl.String,
    "eval": pl.String,
    "seed": pl.Int64,
}
SCORES = Format("scores", 1, {**CELL_COLUMNS, "metric": pl.String, "value": pl.Float64})


def score_files(
    paths: Sequence[Path], cells: Sequence[Mapping[str, Any]]
) -> tuple[pl.DataFrame, dict[str, dict[str, str]]]:
    """The scores of files of predictions, and the status of each data set's source files.

    `cells` has the method, mask, train, eval and seed of each file.
    """
    rows = []
    files: dict[str, dict[str, str]] = {}
    for path, cell in zip(paths, cells, strict=True):
        about, frame = PREDICTIONS.about(path), PREDICTIONS.read(path)
        files |= {cell["train"]: about["train_files"], cell["eval"]: about["eval_files"]}
        space = LABEL_SPACES[about["labels"]]
        metrics = all_metrics(confusion_matrix(frame["gold"], frame["prediction"], space), space)
        rows += [(*map(cell.get, CELL_COLUMNS), name, float(metrics[name])) for name in metrics]
    return SCORES.frame(rows), files
