"""The transfer matrix: every training domain against every evaluation set."""

from pathlib import Path

from factmask.evaluation.scores import over_seeds, read_scores
from factmask.reporting.csv_files import write_csv
from factmask.reporting.footnotes import describe
from factmask.reporting.grid import Grid
from factmask.reporting.markup import write_companions
from factmask.sources.receipts import status_of


def run(
    scores: list[Path], table: Path, companions: list[Path], directions: list[tuple[str, str]]
) -> None:
    frame, basis = read_scores(scores)
    cells = over_seeds(frame).filter("official")
    write_csv(table, cells.pivot("eval", index=["method", "mask", "train"], values="mean"))
    variants = {"/".join(variant): variant for variant in cells.select("method", "mask").rows()}
    grid = Grid.of(cells, variants, directions)
    status = {name: {"data": status_of(files)} for name, files in basis.files.items()}
    described = {
        "train": {column.train: status.get(column.train) for column in grid.columns},
        "columns": {c.target: {"metric": c.metric, **status[c.target]} for c in grid.columns},
    }
    write_companions(table, "Transfer matrix", grid, describe(frame, basis) | described)
