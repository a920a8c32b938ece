"""The ladder to the authors' protocol, once it has been run."""

from factmask.files import read_json
from factmask.reporting.names import direction, number, title
from factmask.reporting.page.report import Report, Section
from factmask.reporting.paper.columns import BOUND
from factmask.reporting.paper.ladder import step_title
from factmask.reporting.paper.published import COLUMNS

PLACE, NAME = 16, "Reproduction"


def section(report: Report) -> Section | None:
    if not report.files["ladder"]:
        return None
    details, figure = report.files["ladder"]
    found = read_json(details)
    distances = {step: away for step, away in found["distances"].items() if step != BOUND}
    first, *_, last = distances
    gains = [
        (
            f"{title(cell['mask'])}, {direction(*COLUMNS[cell['cell']])}",
            "ours" if cell["step"] == first else "the authors'",
            (number(cell["gain"], "+.1f"), f"no verdict: {cell['doubt']}" * bool(cell["doubt"])),
            f"{number(cell['low'], '+.1f')} to {number(cell['high'], '+.1f')}",
            number(cell["paper_gain"], "+.1f"),
        )
        for cell in found["cells"]
        if cell["is_headline"] and cell["step"] in (first, last)
    ]
    heading = (
        f"The authors' protocol takes the mean distance from the paper from "
        f"{distances[first]:.1f} to {distances[last]:.1f} points"
    )
    steps = [(step_title(s), found["made_with"][s], number(away)) for s, away in distances.items()]
    return Section(heading, {"steps": steps, "gains": gains, "figure": figure.read_bytes()})
