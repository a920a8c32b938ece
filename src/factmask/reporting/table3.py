"""The paper's Table 3."""

from collections.abc import Callable, Mapping
from typing import Any

import polars as pl
from tabulate import tabulate

from factmask.datasets.labels import LABEL_SPACES
from factmask.errors import FactmaskError
from factmask.evaluation.scores import Basis
from factmask.reporting import footnotes
from factmask.reporting.data_status import caveat, status_of

COLUMNS = {
    f"{train}_to_{target}": (train, target)
    for train, target in (("fnc", "fnc"), ("fever", "fnc"), ("fever", "fever"), ("fnc", "fever"))
}
NEEDS_BOTH_DOMAINS = (
    "Table 3 needs fnc and fever in both train_on and evaluate_on. "
    "Add them, or ask for results/metrics.csv alone."
)


def table(
    scores: pl.DataFrame,
    metric: str | None = None,
    rows: str = "mask",
    summary: Callable[[pl.Expr], pl.Expr] = pl.Expr.mean,
) -> pl.DataFrame:
    """A summary over seeds, in the given metric or else in each target's official one."""
    cells = {}
    for column, (train, target) in COLUMNS.items():
        if scores.filter(train=train, eval=target).is_empty():
            raise FactmaskError(NEEDS_BOTH_DOMAINS)
        cells[column] = pl.col("value").filter(
            train=train, eval=target, metric=metric or LABEL_SPACES[target].official_metric
        )
    grouped = scores.group_by(rows, maintain_order=True)
    return grouped.agg(summary(values).alias(column) for column, values in cells.items())


def describe(scores: pl.DataFrame, basis: Basis) -> dict[str, Any]:
    """What each column holds."""
    files = basis.files
    is_shown = pl.all_horizontal(pl.col("train", "eval").is_in(["fnc", "fever"]))
    used = {**files["fnc"], **files["fever"]}
    return {
        "format_version": 1,
        "method": scores["method"][0],
        "seeds": scores["seed"].unique().sort().to_list(),
        "data": status_of(used),
        "note": caveat(used),
        "columns": {
            column: {
                "train": train,
                "eval": target,
                "metric": LABEL_SPACES[target].official_metric,
                "data": status_of({**files[train], **files[target]}),
            }
            for column, (train, target) in COLUMNS.items()
        },
        "files": used,
        **footnotes.describe(scores.filter(is_shown), basis, "mask", "train", "eval"),
    }


def as_text(means: pl.DataFrame, description: Mapping[str, Any]) -> str:
    headers = [
        f"{column['train'].upper()} to {column['eval'].upper()}\n{column['metric']}"
        for column in description["columns"].values()
    ]
    rows = [
        [mask, *(marked(f"{mean:.2f}", description, mask, n) for n, mean in enumerate(row))]
        for mask, *row in means.rows()
    ]
    body = tabulate(rows, ["mask", *headers], disable_numparse=True)
    return f"Table 3, in percent\n\n{body}\n\n{footnotes.as_text(description)}\n"


def marked(score: str, description: Mapping[str, Any], mask: str, column: int) -> str:
    train, target = list(COLUMNS.values())[column]
    return footnotes.marked(score, description, mask=mask, train=train, eval=target)
