"""Scores in Parquet: one row per cell and metric."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import polars as pl

from factmask.datasets.labels import LABEL_SPACES
from factmask.evaluation.doubts import doubts_of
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
SCORES = Format(
    "scores", 2, {**CELL_COLUMNS, "metric": pl.String, "value": pl.Float64, "doubt": pl.String}
)


@dataclass
class Basis:
    """What some scores rest on. Files that hold scores have it in their header."""

    files: dict[str, dict[str, str]] = field(default_factory=dict)  # statuses, by data set
    splits: dict[str, Any] = field(default_factory=dict)  # as `write_dataset` accounts for them
    setups: dict[str, Any] = field(default_factory=dict)  # annotator, vectors and epochs by method

    @classmethod
    def of(cls, headers: Iterable[Mapping[str, Any]]) -> Self:
        basis = cls()
        for header in headers:
            for name, part in vars(basis).items():
                part.update(header.get(name, {}))
        return basis

    def add(self, cell: Mapping[str, Any], about: Mapping[str, Any]) -> None:
        """`about` is the header of the cell's predictions. Version 1 has only the files."""
        self.files |= {cell["train"]: about["train_files"], cell["eval"]: about["eval_files"]}
        if about.get("train_splits"):
            self.splits[cell["train"]] = about["train_splits"]
        if "annotator" in about:
            setup = {"annotator": about["annotator"], "vectors": about["vectors"], "epochs": []}
            setup = self.setups.setdefault(cell["method"], setup)
            setup["epochs"] = sorted({*setup["epochs"], about["epochs"]} - {None})


def score_files(
    paths: Sequence[Path], cells: Sequence[Mapping[str, Any]]
) -> tuple[pl.DataFrame, Basis]:
    """`cells` has the method, mask, train, eval and seed of each file of predictions."""
    rows, basis = [], Basis()
    for path, cell in zip(paths, cells, strict=True):
        about, frame = PREDICTIONS.about(path), PREDICTIONS.read(path)
        basis.add(cell, about)
        space = LABEL_SPACES[about["labels"]]
        confusion = confusion_matrix(frame["gold"], frame["prediction"], space)
        keys, doubt = list(map(cell.get, CELL_COLUMNS)), doubts_of(confusion, about)
        rows += [(*keys, n, float(v), doubt) for n, v in all_metrics(confusion, space).items()]
    return SCORES.frame(rows), basis
