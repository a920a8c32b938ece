"""The paper's Table 3 and its companions."""

from pathlib import Path

import polars as pl

from factmask.evaluation.scores import over_seeds, read_scores
from factmask.reporting.csv_files import write_csv
from factmask.reporting.footnotes import describe
from factmask.reporting.grid import Grid
from factmask.reporting.markup import write_companions
from factmask.reporting.paper.published import DIRECTIONS, DOMAINS
from factmask.sources.receipts import status_of


def run(
    scores: list[Path], metrics: Path, table: Path, accuracy: Path, companions: list[Path]
) -> None:
    """`metrics` is not read. As an input, it is brought up to date whenever the table is."""
    frame, basis = read_scores(scores)
    frame = frame.filter(pl.col("train").is_in(DOMAINS), pl.col("eval").is_in(DOMAINS))
    cells = over_seeds(frame)
    variants = {mask: (method, mask) for method, mask in cells.select("method", "mask").rows()}
    grid = Grid.of(cells.filter("official"), variants, DIRECTIONS)
    write_csv(table, grid.frame("mask"))
    write_csv(
        accuracy, Grid.of(cells.filter(metric="accuracy"), variants, DIRECTIONS).frame("mask")
    )
    columns = {
        column.name: {
            "train": column.train,
            "eval": column.target,
            "metric": column.metric,
            "data": status_of(basis.files[column.train] | basis.files[column.target]),
        }
        for column in grid.columns
    }
    described = describe(frame, basis) | {"method": frame["method"][0], "columns": columns}
    write_companions(table, "Table 3", grid, described)
