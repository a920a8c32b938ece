"""The paper's Table 3 and its companions."""

from pathlib import Path

import polars as pl

from factmask.evaluation.scores import over_seeds, read_scores
from factmask.evaluation.settings import PAPER_METHOD
from factmask.reporting.csv_files import write_csv
from factmask.reporting.footnotes import describe
from factmask.reporting.grid import Grid
from factmask.reporting.markup import write_companions
from factmask.reporting.names import title
from factmask.reporting.paper.columns import Source
from factmask.reporting.paper.published import COLUMNS, DIRECTIONS
from factmask.sources.receipts import status_of


def run(
    scores: list[Path],
    metrics: Path,
    table: Path,
    accuracy: Path,
    companions: list[Path],
    sources: dict[str, Source],
) -> None:
    """`metrics` is not read. As an input, it is brought up to date whenever the table is."""
    everything, basis = read_scores(scores)
    frame = pl.concat(
        everything.filter(**sources[name]._asdict()).with_columns(
            method=pl.lit(PAPER_METHOD), eval=pl.lit(target)
        )
        for name, (_, target) in COLUMNS.items()
    )
    for name, (_, target) in COLUMNS.items():
        basis.files[target] = basis.files[sources[name].eval]
    cells = over_seeds(frame)
    variants = {mask: (PAPER_METHOD, mask) for mask in cells["mask"]}
    grid = Grid.of(cells.filter("official"), variants, DIRECTIONS)
    write_csv(table, grid.frame("mask"))
    plain = Grid.of(cells.filter(metric="accuracy"), variants, DIRECTIONS)
    write_csv(accuracy, plain.frame("mask"))
    described = describe(frame, basis)
    described |= {"method": PAPER_METHOD, "columns": {}}
    for column in grid.columns:
        source = sources[column.name]
        status = status_of(basis.files[column.train] | basis.files[column.target])
        described["columns"][column.name] = source._asdict() | {
            "metric": column.metric,
            "data": status,
        }
        if source != (PAPER_METHOD, column.train, column.target):
            described["made_with"] += f" {column.title} is {source.method} on {title(source.eval)}."
    write_companions(table, "Table 3", grid, described)
