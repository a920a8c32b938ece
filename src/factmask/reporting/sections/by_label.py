"""Every metric and confusion matrix."""

from typing import Any

import polars as pl

from factmask.evaluation.design import REFERENCE
from factmask.evaluation.scores import CELL, IS_OVERALL
from factmask.reporting.grid import DOUBT_MARK
from factmask.reporting.names import direction, number, system_title, title
from factmask.reporting.page.report import Report, Section

PLACE, NAME = 70, "Labels"


def section(report: Report) -> Section:
    results, design = report.results, report.results.design
    means = (
        results.scores.filter(~IS_OVERALL)
        .group_by(*CELL, "label", "metric", "prediction", maintain_order=True)
        .agg(pl.col("value").mean())
    )
    by_cell = means.partition_by(CELL, as_dict=True)
    views: dict[str, Any] = {}
    for train, target in design.directions([*design.evaluate_on, *design.further]):
        cells = results.intervals.filter(train=train, eval=target)
        systems = cells.partition_by("method", "mask", as_dict=True, maintain_order=True)
        views[direction(train, target)] = {
            "size": results.basis.sets[target],
            "heads": ["Model", *map(title, cells["metric"].unique(maintain_order=True))],
            "rows": [[system_title(*k), *map(_score, v.to_dicts())] for k, v in systems.items()],
            "confusions": {
                system_title(*k): _confusion(by_cell[*k, train, target]) for k in systems
            },
        }
    method, mask = REFERENCE
    f1 = means.filter(
        pl.col("eval").is_in(design.evaluate_on), method=method, mask=mask, metric="f1"
    )
    worst = f1.drop_nulls("value").sort("value", maintain_order=True).row(0, named=True)
    heading = (
        f"The unmasked model is weakest on the label {worst['label']}: an F1 of "
        f"{worst['value']:.1f} in {direction(worst['train'], worst['eval'])}"
    )
    return Section(heading, {"views": views})


def _score(row: dict[str, Any]) -> tuple[str, str]:
    spread = "" if row["sd"] is None else f" ± {row['sd']:.1f}"
    score = f"{row['mean']:.1f}{spread}{DOUBT_MARK * bool(row['doubt'])}"
    return score, "" if row["low"] is None else f"{row['low']:.1f}–{row['high']:.1f}"


def _confusion(means: pl.DataFrame) -> tuple[list[str], list[list[str]]]:
    value = {row[:3]: row[3] for row in means["label", "metric", "prediction", "value"].rows()}
    labels = means["label"].unique(maintain_order=True).to_list()
    rows = [
        [label]
        + [f"{value[label, 'count', answer]:,.0f}" for answer in labels]
        + [number(value[label, metric, None]) for metric in ("precision", "recall", "f1")]
        for label in labels
    ]
    return ["True label", *(f"Said {label}" for label in labels), "Precision", "Recall", "F1"], rows
