"""Grids as a picture."""

import textwrap
from collections.abc import Mapping

from matplotlib import colormaps, rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from factmask.reporting.drawing import MUTED, RULE, STYLE
from factmask.reporting.grid import Cell, Grid
from factmask.reporting.names import title

FULL_COLOUR = 20  # points of change
_DEEPEST = 0.25  # how far from the colour map's middle: black text stays readable
_INCHES_WIDE, _INCHES_HIGH = 1.3, 0.52  # of a cell
_NAMES, _HEADER, _GAP = 1.4, 1.8, 0.3  # in cells


@rc_context(STYLE)
def draw(grids: Mapping[str, Grid], notes: list[str]) -> Figure:
    """The grids stand side by side, under their keys. The first one names the lines."""
    bands = list(zip(*(grid.parts() for grid in grids.values()), strict=True))
    lines = bands[0][0].lines
    height, width = (
        _HEADER + len(lines),
        max(4, *(sum(len(g.columns) + _GAP for g in b) for b in bands)),
    )
    key = "Scores in percent. Blue is above Lexicalized and red below."
    text = [line for note in (key, *notes) for line in textwrap.wrap(note, int(19 * (width + 1)))]
    bottom = len(bands) * height + _GAP
    end = bottom + 0.32 * len(text) + _GAP
    figure = Figure(figsize=(_INCHES_WIDE * (_NAMES + width), _INCHES_HIGH * end))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(-_NAMES, width), ylim=(end, 0))
    axes.set_axis_off()
    for number, band in enumerate(bands):
        top, left = number * height + _HEADER, 0.0
        rows = {line.name: top + n for n, line in enumerate(lines)}
        for line in lines:
            axes.text(-0.08, rows[line.name] + 0.5, line.title, ha="right", va="center")
        for heading, grid in zip(grids, band, strict=True):
            axes.text(left + len(grid.columns) / 2, top - 1.3, heading, ha="center", weight="bold")
            for place, (train, target, metric) in enumerate(grid.columns):
                middle, names = left + place + 0.5, f"{title(train)} →\n{title(target)}"
                axes.text(middle, top - 0.45, names, ha="center", size=8.5)
                axes.text(middle, top - 0.15, title(metric), ha="center", size=7.5, color=MUTED)
                for line in grid.lines:
                    _draw_cell(axes, line.cells[place], left + place, rows[line.name])
            left += len(grid.columns) + _GAP
    axes.text(
        0.1 - _NAMES, bottom, "\n".join(text), va="top", size=8.5, color=MUTED, linespacing=1.4
    )
    return figure


def _draw_cell(axes: Axes, cell: Cell, x: float, y: float) -> None:
    colour = colormaps["RdBu"](0.5 + _DEEPEST * max(-1, min(1, cell.change / FULL_COLOUR)))
    axes.add_patch(Rectangle((x, y), 1, 1, fc=RULE if cell.doubt else colour, ec="white", lw=2))
    height = 0.52 if cell.low is None else 0.38
    axes.text(x + 0.5, y + height, cell.score, ha="center", va="center", size=11)
    if cell.low is not None:
        interval = f"{cell.low:.1f} – {cell.high:.1f}"
        axes.text(x + 0.5, y + 0.75, interval, ha="center", va="center", size=7.5)
