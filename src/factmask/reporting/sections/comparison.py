"""Our figures beside the paper's, where the run has its domains."""

from statistics import fmean

from factmask.reporting.grid import DOUBT_MARK, Grid
from factmask.reporting.names import number, title
from factmask.reporting.page.report import Report, Section
from factmask.reporting.paper import published
from factmask.reporting.paper.tables import FEVER_COLUMNS, fever_table, published_beside

PLACE, NAME = 15, "The paper"


def section(report: Report) -> Section | None:
    results = report.results
    if not published.is_covered(results.design.train_on, results.design.evaluate_on):
        return None
    ours = Grid.compared(results, published.DIRECTIONS)
    theirs, by_name = published_beside(ours), {line.name: line for line in ours.lines}
    distance = fmean(
        abs(own.mean - other.mean)
        for line in theirs.lines
        for own, other in zip(by_name[line.name].cells, line.cells, strict=True)
    )
    fever = [
        [title(row["method"]), title(row["train"])]
        + [number(row[name]) + DOUBT_MARK * row[f"{name}_doubt"] for name in FEVER_COLUMNS]
        for row in fever_table(results).to_dicts()
    ]
    heading = f"The masks' scores are {distance:.1f} points from the paper's Table 3, on average"
    return Section(
        heading, {"grid": theirs, "fever": fever, "nouns": published.ENTITY_SHARE_OF_NOUNS}
    )
