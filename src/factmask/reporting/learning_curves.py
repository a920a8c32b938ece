"""Each training's dev score and loss by epoch."""

from collections.abc import Mapping, Sequence

from matplotlib import colormaps, rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from factmask.models.card import Card
from factmask.reporting.drawing import STYLE
from factmask.reporting.names import title

_PANELS = {"dev_score": "Dev score", "loss": "Training loss"}


@rc_context(STYLE)
def draw(cards: Mapping[tuple[str, str], Sequence[Card]]) -> Figure:
    """`cards` has each seed's, by training domain and mask."""
    domains, masks = (list(dict.fromkeys(names)) for names in zip(*cards, strict=True))
    figure = Figure(figsize=(10, 0.5 + 2.7 * len(domains)), layout="constrained")
    grid = figure.subplots(len(domains), len(_PANELS), squeeze=False)
    lines = {}
    for domain, panels in zip(domains, grid, strict=True):
        for axes, (key, label) in zip(panels, _PANELS.items(), strict=True):
            axes.set(title=f"{label} on {title(domain)}", xlabel="Epoch")
            axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
            axes.grid(axis="y")
            for number, mask in enumerate(masks):
                for card in cards[domain, mask]:
                    x, y = ([entry[name] for entry in card.history] for name in ("epoch", key))
                    colour = colormaps["tab10"](number % 10)
                    (lines[title(mask)],) = axes.plot(x, y, ".-", c=colour, lw=1.2, ms=4)
    figure.legend(lines.values(), lines, loc="outside upper center", ncols=min(len(lines), 6))
    return figure
