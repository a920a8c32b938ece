"""The baselines and other methods, with a column for each direction of transfer."""

from pathlib import Path

from factmask.evaluation.scores import SCORES, over_seeds
from factmask.evaluation.settings import TransferRow
from factmask.reporting.csv_files import write_csv
from factmask.reporting.grid import Grid


def run(
    scores: list[Path], table: Path, rows: list[TransferRow], directions: list[tuple[str, str]]
) -> None:
    cells = over_seeds(SCORES.read(*scores)).filter("official")
    variants = {row.title: (row.method, row.mask) for row in rows}
    write_csv(table, Grid.of(cells, variants, directions).frame("method"))
