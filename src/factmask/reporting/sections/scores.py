"""Every mask and method in every direction."""

from factmask.reporting import footnotes
from factmask.reporting.grid import Grid
from factmask.reporting.names import counted, listed, meaning, title
from factmask.reporting.page.report import Report, Section

PLACE, NAME = 10, "Scores"


def section(report: Report) -> Section:
    grid, results = report.grid, report.results
    wins = [
        sum(
            line.cells[n].mean == max(other.cells[n].mean for other in grid.lines)
            for n in range(len(grid.columns))
        )
        for line in grid.lines
    ]
    leaders = [
        line.title for line, count in zip(grid.lines, wins, strict=True) if count == max(wins)
    ]
    heading = (
        f"{listed(leaders)} {'has' if len(leaders) == 1 else 'each have'} the highest score in "
        f"{max(wins)} of {counted(len(grid.columns), 'column')}"
    )
    names = [*(line.name for line in grid.lines), *(column.metric for column in grid.columns)]
    further = results.design.directions(results.design.further)
    return Section(
        heading,
        {
            "grid": grid,
            "further": further and Grid.compared(results, further),
            "terms": {title(name): meaning(name) for name in names if meaning(name)},
            "notes": [footnotes.interval_note(results), *footnotes.notes(report.description)],
        },
    )
