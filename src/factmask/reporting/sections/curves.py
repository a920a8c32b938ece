"""Each training's dev score and loss by epoch."""

from matplotlib import colormaps, rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from factmask.reporting.drawing import STYLE, as_svg
from factmask.reporting.names import counted, title
from factmask.reporting.page.report import Report, Section

PLACE, NAME = 80, "Training"
_PANELS = {"dev_score": "Dev score", "loss": "Training loss"}


def section(report: Report) -> Section:
    curves = [
        [e["dev_score"] for e in card.history] for cards in report.cards.values() for card in cards
    ]
    rising = sum(curve[-1] > max(curve[:-1], default=-1) for curve in curves)
    heading = f"In {rising} of {counted(len(curves), 'training')}, the last epoch was the best"
    panels = {
        f"{label} on {title(domain)}": (domain, key)
        for domain in report.results.design.train_on
        for key, label in _PANELS.items()
    }
    pictures = {name: as_svg(_draw(report, name, *panel)) for name, panel in panels.items()}
    return Section(heading, {"pictures": pictures})


@rc_context(STYLE)
def _draw(report: Report, name: str, domain: str, key: str) -> Figure:
    figure = Figure(figsize=(4.2, 3), layout="constrained")
    axes = figure.add_subplot(title=name, xlabel="Epoch")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.grid(axis="y")
    lines = {}
    for number, mask in enumerate(report.results.design.masks):
        for card in report.cards[domain, mask]:
            x, y = ([entry[name] for entry in card.history] for name in ("epoch", key))
            (lines[title(mask)],) = axes.plot(x, y, ".-", c=colormaps["tab10"](number % 10), lw=1)
    figure.legend(lines.values(), lines, loc="outside lower center", ncols=3, fontsize=8)
    return figure
