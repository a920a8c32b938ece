"""The rows of transfer.csv and transfer_fever.csv."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import polars as pl

from factmask.datasets.labels import LABEL_SPACES
from factmask.evaluation.metrics import confusion_matrix, per_label
from factmask.evaluation.predictions import PREDICTIONS
from factmask.evaluation.scores import CELL_COLUMNS, SCORES
from factmask.evaluation.settings import TransferRow

# Spotting overlap is enough for two thirds of FEVER's test pairs. It is not enough for these.
FEVER_COLUMNS = {
    "accuracy": ("fever", "accuracy"),
    "refutes_f1": ("fever", "refutes_f1"),
    "nearest_accuracy": ("fever_nearest", "accuracy"),
    "retrieved_accuracy": ("fever_retrieved", "accuracy"),
}


def titled(frame: pl.DataFrame, rows: Sequence[TransferRow]) -> pl.DataFrame:
    """What the frame has of each row's method and mask, in the rows' order, with their `title`."""
    return pl.concat(
        frame.filter(method=row.method, mask=row.mask).with_columns(title=pl.lit(row.title))
        for row in rows
    )


def refutes_f1(paths: Sequence[Path], cells: Sequence[Mapping[str, Any]]) -> pl.DataFrame:
    """One more score for each file of predictions on FEVER's test set."""
    rows, space = [], LABEL_SPACES["fever"]
    for path, cell in zip(paths, cells, strict=True):
        if cell["eval"] == "fever":
            frame = PREDICTIONS.read(path)
            f1 = per_label(confusion_matrix(frame["gold"], frame["prediction"], space))["f1"]
            value = float(f1[space.labels.index("REFUTES")])
            rows.append((*map(cell.get, CELL_COLUMNS), "refutes_f1", value, None))
    return SCORES.frame(rows).fill_nan(None)


def fever_table(scores: pl.DataFrame) -> pl.DataFrame:
    """Means over seeds for each titled row and training domain. A set not scored stays empty."""
    means = (
        pl.col("value").filter(eval=target, metric=metric).mean().alias(column)
        for column, (target, metric) in FEVER_COLUMNS.items()
    )
    return scores.group_by(method="title", train="train", maintain_order=True).agg(means)
