"""All masks and methods as a picture: on any domains, or on the paper's and beside its figures."""

from pathlib import Path

from factmask.evaluation.design import Design
from factmask.evaluation.results import Results
from factmask.reporting import footnotes, heat_map
from factmask.reporting.drawing import save_png
from factmask.reporting.grid import Grid
from factmask.reporting.paper.published import DIRECTIONS
from factmask.reporting.paper.tables import published_beside


def run(scores: list[Path], figure: Path, design: Design, with_paper: bool = False) -> None:
    results = Results.read(scores, design)
    ours = Grid.compared(results, DIRECTIONS if with_paper else None)
    grids = {"This run": ours, "The paper": published_beside(ours)} if with_paper else {"": ours}
    notes = footnotes.notes(footnotes.describe_results(results))
    save_png(heat_map.draw(grids, [footnotes.interval_note(results), *notes]), figure)
