"""The ladder's scores beside the paper's, and each cell's walk as a picture."""

from collections.abc import Iterator, Mapping
from typing import Any

import polars as pl
from matplotlib import colormaps, rc_context
from matplotlib.figure import Figure

from factmask.evaluation.doubts import joined
from factmask.evaluation.results import estimates
from factmask.evaluation.scores import CELL, Basis, over_seeds
from factmask.evaluation.settings import PLAIN
from factmask.reporting.drawing import MUTED, STYLE
from factmask.reporting.names import direction, title
from factmask.reporting.paper.columns import BOUND, Source
from factmask.reporting.paper.published import COLUMNS, HEADLINE_GAINS, TABLE3


def cells(
    scores: pl.DataFrame, basis: Basis, sources: Mapping[str, Source], confidence: float
) -> Iterator[dict[str, Any]]:
    """Of one step: each mask's score in each column, and its gain over no mask."""
    means = over_seeds(scores).filter("official").rows_by_key(CELL, named=True, unique=True)
    estimated = estimates(scores, basis)
    for mask in scores["mask"].unique(maintain_order=True):
        for place, (name, (method, train, target)) in enumerate(sources.items()):
            own, plain = ((method, each, train, target) for each in (mask, PLAIN))
            metric, published = means[own]["metric"], TABLE3.get(mask)
            gain = estimated[*own, metric] - estimated[*plain, metric]
            low, high = gain.interval(confidence)
            yield {
                "mask": mask,
                "cell": name,
                "value": means[own]["mean"],
                "paper": published and published[place],
                "seeds": means[own]["seeds"],
                "sd": means[own]["sd"],
                "gain": gain.value,
                "low": low,
                "high": high,
                "paper_gain": published and published[place] - TABLE3[PLAIN][place],
                "is_headline": (mask, name) in HEADLINE_GAINS,
                "doubt": joined([means[own]["doubt"], means[plain]["doubt"]]),
            }


def distances(ladder: pl.DataFrame) -> dict[str, float]:
    """By step, the mean distance from the paper's cells."""
    away = (pl.col("value") - pl.col("paper")).abs().mean()
    return dict(ladder.group_by("step", maintain_order=True).agg(away).rows())


def step_title(step: str) -> str:
    return "bound: best epoch on target" if step == BOUND else step.replace("_", " ")


@rc_context(STYLE)
def draw(ladder: pl.DataFrame, note: str) -> Figure:
    figure = Figure(figsize=(11, 4.6), layout="constrained")
    steps = ladder["step"].unique(maintain_order=True).to_list()
    panels, lines = figure.subplots(1, len(COLUMNS), sharey=True), {}
    for axes, (name, domains) in zip(panels, COLUMNS.items(), strict=True):
        for number, walk in enumerate(ladder.filter(cell=name).partition_by("mask")):
            colour, (*values, bound) = colormaps["tab10"](number), walk["value"]
            (lines[title(walk["mask"][0])],) = axes.plot(values, range(len(values)), ".-", c=colour)
            axes.plot(bound, len(values), "o", c=colour, mfc="none")
            if (published := walk["paper"][0]) is not None:
                axes.axvline(published, c=colour, ls=":")
        axes.set(title=direction(*domains), xlabel="Score, in percent")
        axes.grid(axis="y")
    panels[0].set_yticks(range(len(steps)), map(step_title, steps))
    panels[0].invert_yaxis()
    heading = "From our defaults to the authors' protocol. Dotted lines are the paper's figures."
    figure.legend(
        lines.values(), lines, loc="outside upper center", ncols=len(lines), title=heading
    )
    figure.supxlabel(note, size=8, color=MUTED, wrap=True)
    return figure
