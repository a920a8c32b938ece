"""The paper's Figure 1, with each tag's share of all evidence words beside it."""

import numpy as np
import polars as pl
from matplotlib import rc_context
from matplotlib.figure import Figure

from factmask.reporting.drawing import BLUE, GREY, MUTED, STYLE

_DATA = {
    "sample": "SAMPLE DATA, not a result",
    "unofficial": "not the official FEVER files",
    "official": "official FEVER files",
}


@rc_context(STYLE)
def draw(distribution: pl.DataFrame, data: str) -> Figure:
    """`distribution` is from `error_analysis.analyse`, and `data` is the source files' status."""
    figure = Figure(figsize=(9, 3.9), layout="constrained")
    axes = figure.add_subplot(ylabel="Share of words, in percent")
    figure.suptitle("What the FNC model attends to when it errs on FEVER dev", weight="bold")
    words = distribution["attended"].sum()
    axes.set_title(f"{words:,} words; {_DATA[data]}", size=9, color=MUTED)
    places = np.arange(len(distribution))
    for shift, column, colour, label in (
        (-0.2, "attended_share", BLUE, "In its top three, but not in the FEVER model's"),
        (0.2, "evidence_share", GREY, "All evidence words of the same pairs"),
    ):
        bars = axes.bar(places + shift, distribution[column], 0.4, color=colour, label=label)
        axes.bar_label(bars, fmt="%.0f", size=7, padding=1)
    axes.set_xticks(places, distribution["pos"].to_list(), size=8)
    axes.set_ylim(bottom=0)
    axes.grid(axis="y")
    axes.legend()
    return figure
