"""Views of `evaluation.fixed_predictions.assess`: a text to print, and a table to keep."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import polars as pl
from tabulate import tabulate

from factmask.evaluation.settings import StatisticsSettings
from factmask.progress import printable
from factmask.reporting.grid import DOUBT_MARK
from factmask.reporting.names import counted, listed, number, p_text, title


def as_table(scores: pl.DataFrame, tests: pl.DataFrame) -> pl.DataFrame:
    """A row for each system and metric. That of the official metric has the test."""
    tests = tests.drop("doubt").rename({"low": "difference_low", "high": "difference_high"})
    joined = scores.join(tests, ["system", "metric"], "left", maintain_order="left")
    return joined.select(pl.exclude("doubt"), "doubt").with_columns(pl.col(pl.Float64).round(4))


def as_text(
    scores: pl.DataFrame, tests: pl.DataFrame, stories: pl.Series, labels: Sequence[str]
) -> str:
    count, level = stories.n_unique(), f"{100 * StatisticsSettings().confidence:g}%"
    size = counted(len(stories), "pair") + f" in {count:,} stories" * (1 < count < len(stories))
    size += " in one story" * (count == 1)
    opening = f"{size}, as {listed(labels)}. In percent, with {level} intervals over the pairs."
    return "\n\n".join([opening, *_tables(scores, tests), *_doubts(scores)])


def _tables(scores: pl.DataFrame, tests: pl.DataFrame) -> Iterator[str]:
    lines = [
        [
            printable(system) + DOUBT_MARK * bool(rows["doubt"][0]),
            *(_bounded(row, "value", ".1f") for row in rows.to_dicts()),
        ]
        for (system,), rows in scores.group_by("system", maintain_order=True)
    ]
    metrics = map(title, scores["metric"].unique(maintain_order=True))
    yield tabulate(lines, ["system", *metrics], disable_numparse=True)
    if len(tests):
        lines = [
            [
                printable(row["system"]),
                _bounded(row, "difference", "+.1f"),
                p_text(row["p_holm"]),
                row["verdict"],
            ]
            for row in tests.to_dicts()
        ]
        against = f"against {printable(tests['reference'][0])}"
        headers = [against, title(tests["metric"][0]), "Holm's p", "verdict"]
        yield tabulate(lines, headers, disable_numparse=True)


def _bounded(row: Mapping[str, Any], key: str, layout: str) -> str:
    value, low, high = (number(row[name], layout) for name in (key, "low", "high"))
    return value if row["low"] is None else f"{value} ({low} to {high})"


def _doubts(scores: pl.DataFrame) -> Iterator[str]:
    doubtful = scores.drop_nulls("doubt").select("system", "doubt").unique(maintain_order=True)
    for doubt, systems in doubtful.group_by("doubt", maintain_order=True).agg("system").rows():
        yield f"{DOUBT_MARK} No verdict rests on {printable(listed(systems))}: {doubt}."
