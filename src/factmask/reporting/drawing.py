"""What all figures share."""

from io import BytesIO
from pathlib import Path
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure

from factmask.files import atomic

INK, MUTED, RULE, BLUE, GREY = "#1c2430", "#566070", "#dde1e7", "#2b6cb0", "#b9c0cb"

STYLE: dict[Any, Any] = {
    "font.size": 10,
    "text.color": INK,
    "text.parse_math": False,
    "axes.edgecolor": MUTED,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": RULE,
    "legend.frameon": False,
}


def save_png(figure: Figure, path: Path) -> None:
    with atomic(path) as partial:
        figure.savefig(partial, format="png", dpi=160, metadata={"Software": None})


def as_svg(figure: Figure) -> bytes:
    """The same figure always gives the same bytes."""
    buffer = BytesIO()
    with rc_context({"svg.hashsalt": "factmask"}):
        figure.savefig(buffer, format="svg", metadata={"Date": None, "Creator": None})
    return buffer.getvalue()
