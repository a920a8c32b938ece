"""Table 3's four columns for the baselines and other methods, and a closer look at FEVER."""

from pathlib import Path
from typing import Any

from factmask.evaluation.scores import score_files
from factmask.evaluation.settings import TransferRow
from factmask.reporting import table3
from factmask.reporting.csv_files import write_csv
from factmask.reporting.transfer import fever_table, refutes_f1, titled


def run(
    predictions: list[Path],
    table: Path,
    fever: Path,
    cells: list[dict[str, Any]],
    rows: list[TransferRow],
) -> None:
    scores = titled(score_files(predictions, cells)[0].vstack(refutes_f1(predictions, cells)), rows)
    write_csv(table, table3.table(scores, rows="title").rename({"title": "method"}))
    write_csv(fever, fever_table(scores))
