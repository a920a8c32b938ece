"""The transfer matrix: a row per method, mask and training domain, and a column per target."""

from collections.abc import Mapping
from typing import Any

import polars as pl
from tabulate import tabulate

from factmask.evaluation.scores import Basis
from factmask.reporting import footnotes
from factmask.reporting.data_status import caveat, status_of
from factmask.sources.manifest import DATA

ROWS = ["method", "mask", "train"]


def table(scores: pl.DataFrame) -> pl.DataFrame:
    """Means over seeds, in each target's official metric."""
    return scores.group_by(ROWS, maintain_order=True).agg(
        pl.col("value").filter(eval=target, metric=metric).mean().alias(target)
        for target, metric in _metrics(scores).items()
    )


def describe(scores: pl.DataFrame, basis: Basis) -> dict[str, Any]:
    """What rows and columns hold."""
    files = basis.files
    sources = scores["train"].unique(maintain_order=True).to_list()
    metrics = _metrics(scores)
    used = {name: status for part in (*sources, *metrics) for name, status in files[part].items()}
    published = {name: status for name, status in used.items() if name in DATA}
    return {
        "format_version": 1,
        "seeds": scores["seed"].unique().sort().to_list(),
        "note": caveat(published) if set(published.values()) - {"official"} else "",
        "train": {source: {"data": status_of(files[source])} for source in sources},
        "columns": {
            target: {"metric": metric, "data": status_of(files[target])}
            for target, metric in metrics.items()
        },
        "files": used,
        **footnotes.describe(scores, basis, *ROWS, "eval"),
    }


def as_text(means: pl.DataFrame, description: Mapping[str, Any]) -> str:
    targets = [f"{name}\n{column['metric']}" for name, column in description["columns"].items()]
    rows = []
    for row in means.to_dicts():
        keys = {key: row.pop(key) for key in ROWS}
        cells = (footnotes.marked(f"{row[t]:.2f}", description, **keys, eval=t) for t in row)
        rows.append([*keys.values(), *cells])
    body = tabulate(rows, [*ROWS, *targets], disable_numparse=True)
    return f"Transfer matrix, in percent\n\n{body}\n\n{footnotes.as_text(description)}\n"


def _metrics(scores: pl.DataFrame) -> dict[str, str]:
    """Only sets with FNC's labels have an FNC score, and for them it is the official metric."""
    weighted = set(scores.filter(metric="fnc_score")["eval"])
    targets = scores["eval"].unique(maintain_order=True)
    return {target: "fnc_score" if target in weighted else "accuracy" for target in targets}
