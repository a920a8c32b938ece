"""The scores of an experiment, with their intervals and paired tests."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import polars as pl

from factmask.evaluation.bootstrap import Estimate, holm
from factmask.evaluation.design import Design, System
from factmask.evaluation.doubts import joined
from factmask.evaluation.scores import CELL, IS_OVERALL, Basis, over_seeds, read_scores

_TESTS = {
    **dict.fromkeys(("family", *CELL, *(f"reference_{k}" for k in System._fields)), pl.String),
    "metric": pl.String,
    **dict.fromkeys(("difference", "low", "high", "p"), pl.Float64),
    "doubt": pl.String,  # of either system; it leaves no `p`
}


@dataclass(frozen=True)
class Results:
    scores: pl.DataFrame
    basis: Basis
    design: Design

    @classmethod
    def read(cls, paths: Sequence[Path], design: Design) -> Self:
        return cls(*read_scores(paths), design)

    @cached_property
    def intervals(self) -> pl.DataFrame:
        """`over_seeds`, with `low` and `high`."""
        cells = over_seeds(self.scores)
        keys = cells.select(*CELL, "metric").rows()
        bounds = [self._estimates[key].interval(self.design.confidence) for key in keys]
        frame = pl.DataFrame(bounds, {"low": pl.Float64, "high": pl.Float64}, orient="row")
        added = cells.hstack(frame.select(pl.all().clip(0, 100)))
        return added.select(pl.exclude("doubt"), "doubt")

    @cached_property
    def tests(self) -> pl.DataFrame:
        """The design's comparisons, in each target's official metric."""
        official = self.intervals.filter("official").rows_by_key(CELL, named=True, unique=True)
        rows = []
        for family, system, reference, target in self.design.comparisons():
            own, other = (*system, target), (*reference, target)
            metric = official[own]["metric"]
            gain = self._estimates[*own, metric] - self._estimates[*other, metric]
            doubt = joined([official[own]["doubt"], official[other]["doubt"]])
            p, interval = None if doubt else gain.p_value(), gain.interval(self.design.confidence)
            rows.append((family, *own, *reference, metric, gain.value, *interval, p, doubt))
        differences = pl.DataFrame(rows, _TESTS, orient="row")
        clipped = differences.with_columns(pl.col("low", "high").clip(-100, 100))
        return with_verdicts(clipped, self.design.confidence)

    @cached_property
    def _estimates(self) -> dict[tuple[Any, ...], Estimate]:
        return estimates(self.scores, self.basis)


def estimates(scores: pl.DataFrame, basis: Basis) -> dict[tuple[Any, ...], Estimate]:
    """By cell and metric."""
    cells = scores.filter(IS_OVERALL).partition_by(*CELL, "metric", as_dict=True)
    return {
        key: Estimate.of(
            "/".join(key[:3]),
            runs["value"].to_numpy(),
            np.column_stack(list(runs["replicates"].to_numpy())),
            basis.sets[key[3]]["stories"],
        )
        for key, runs in cells.items()
    }


def with_verdicts(differences: pl.DataFrame, confidence: float) -> pl.DataFrame:
    """Adds `p_holm`, and `verdict`: better, worse, unclear, or "no verdict" without a p-value."""
    p, p_holm = pl.col("p"), pl.col("p_holm")
    adjusted: list[float | None] = [None] * len(differences)
    for family in differences.with_row_index().filter(p.is_not_null()).partition_by("family"):
        for index, value in zip(family["index"], holm(family["p"].to_list()), strict=True):
            adjusted[index] = value
    verdict = (
        pl.when(p.is_null())
        .then(pl.lit("no verdict"))
        .when(p_holm > 1 - confidence)
        .then(pl.lit("unclear"))
        .when(pl.col("difference") > 0)
        .then(pl.lit("better"))
        .otherwise(pl.lit("worse"))
    )
    corrected = differences.with_columns(p_holm=pl.Series(adjusted, dtype=pl.Float64))
    return corrected.with_columns(verdict=verdict).select(pl.exclude("doubt"), "doubt")
