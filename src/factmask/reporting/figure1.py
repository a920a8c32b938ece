"""As the paper's Figure 1, with each tag's share of all evidence words beside it."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure

from factmask.reporting.drawing import BLUE, GREY, MUTED, STYLE
from factmask.reporting.names import listed, title


def subject(summary: Mapping[str, Any]) -> str:
    """Whose errors the summary of the step `attend` counts."""
    trained = listed(list(map(title, summary["others"] or [summary["dataset"]])))
    return f"trained on {trained}, errs on the dev pairs of {title(summary['dataset'])}"


@rc_context(STYLE)
def draw(summary: Mapping[str, Any]) -> Figure:
    rows = summary["distribution"]
    figure = Figure(figsize=(9, 3.9), layout="constrained")
    axes = figure.add_subplot(ylabel="Share of words, in percent")
    figure.suptitle(f"Attention where a model, {subject(summary)}", weight="bold", wrap=True)
    caveat = "; SAMPLE DATA, not a result" * (summary["data"] == "sample")
    axes.set_title(f"{summary['attended']['words']:,} words{caveat}", size=9, color=MUTED)
    places, own = (
        np.arange(len(rows)),
        ", but not in the in-domain model's" * bool(summary["others"]),
    )
    for shift, key, colour, label in (
        (-0.2, "attended_share", BLUE, f"In its top three{own}"),
        (0.2, "evidence_share", GREY, "All evidence words of the same pairs"),
    ):
        bars = axes.bar(places + shift, [row[key] for row in rows], 0.4, color=colour, label=label)
        axes.bar_label(bars, fmt="%.0f", size=7, padding=1)
    axes.set_xticks(places, [row["pos"] for row in rows], size=8)
    axes.set_ylim(bottom=0)
    axes.grid(axis="y")
    axes.legend()
    return figure
