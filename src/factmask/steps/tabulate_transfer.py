"""Table 3's four columns for the baselines and other methods."""

from pathlib import Path
from typing import Any

from factmask.evaluation.scores import score_files
from factmask.evaluation.settings import TransferRow
from factmask.reporting import table3
from factmask.reporting.csv_files import write_csv
from factmask.reporting.transfer import titled


def run(
    predictions: list[Path], table: Path, cells: list[dict[str, Any]], rows: list[TransferRow]
) -> None:
    scores, _ = score_files(predictions, cells)
    write_csv(table, table3.table(titled(scores, rows), rows="title").rename({"title": "method"}))
