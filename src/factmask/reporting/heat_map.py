"""Table 3 as a picture, beside the paper's."""

import textwrap

from matplotlib import colormaps, rc_context
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from factmask.reporting.drawing import MUTED, RULE, STYLE
from factmask.reporting.names import title
from factmask.reporting.overview import Cell, Overview

FULL_COLOUR = 20  # points of change
_DEEPEST = 0.25  # how far from the colour map's middle: black text stays readable
_PAPER_LEFT, _PAPER_WIDTH, _GAP = 4.3, 0.8, 0.3  # in cells


def colour(change: float) -> str:
    """Blue for a gain and red for a loss."""
    return to_hex(colormaps["RdBu"](0.5 + _DEEPEST * max(-1, min(1, change / FULL_COLOUR))))


@rc_context(STYLE)
def draw(overview: Overview) -> Figure:
    masks, methods = overview.mask_rows(), overview.method_rows()
    key = f"Scores in percent. Blue is above Lexicalized and red below. {overview.caption()}"
    paragraphs = [key, *overview.notes(), overview.caveat()]
    notes = [line for paragraph in paragraphs for line in textwrap.wrap(paragraph, 165)]
    bottom = len(masks) + len(methods) + _GAP + 0.2
    top, end = -1.5, bottom + 0.32 * len(notes) + 0.2
    figure = Figure(figsize=(11.5, 0.52 * (end - top)))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(-1.25, 7.65), ylim=(end, top))
    axes.set_axis_off()
    for left, width, heading in (0, 1, "This run"), (_PAPER_LEFT, _PAPER_WIDTH, "The paper"):
        axes.text(left + 2 * width, -1.0, heading, ha="center", weight="bold", size=11)
        for column, (domains, metric) in enumerate(overview.headers()):
            middle = left + (column + 0.5) * width
            axes.text(middle, -0.48, domains.replace(" ", ""), ha="center", size=8.5)
            axes.text(middle, -0.16, metric, ha="center", size=8, color=MUTED)
    for number, row in enumerate([*masks, *methods]):
        y = number + _GAP * (number >= len(masks))
        axes.text(-0.08, y + 0.5, title(row.name), ha="right", va="center")
        for column, cell in enumerate(row.cells):
            _draw_cell(axes, cell, column, y, 1)
        for column, cell in enumerate(row.published):
            _draw_cell(axes, cell, _PAPER_LEFT + column * _PAPER_WIDTH, y, _PAPER_WIDTH)
    axes.text(-1.1, bottom, "\n".join(notes), va="top", size=8.5, color=MUTED, linespacing=1.4)
    return figure


def _draw_cell(axes: Axes, cell: Cell, x: float, y: float, width: float) -> None:
    fill = RULE if cell.doubt else colour(cell.change)
    axes.add_patch(Rectangle((x, y), width, 1, fc=fill, ec="white", lw=2))
    middle, has_interval = x + width / 2, cell.low is not None
    height = 0.38 if has_interval else 0.52
    axes.text(middle, y + height, cell.score, ha="center", va="center", size=11)
    if has_interval:
        interval = f"{cell.low:.1f} – {cell.high:.1f}"
        axes.text(middle, y + 0.75, interval, ha="center", va="center", size=7.5)
