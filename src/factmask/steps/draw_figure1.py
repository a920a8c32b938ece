"""One domain's attention analysis as a picture, with its numbers."""

from pathlib import Path

import polars as pl

from factmask.files import read_json, write_json
from factmask.reporting import figure1
from factmask.reporting.csv_files import write_csv
from factmask.reporting.drawing import save_png

_COLUMNS = ["pos", "attended", "attended_share", "evidence", "evidence_share"]


def run(attention: Path, figure: Path, table: Path, summary: Path) -> None:
    found = read_json(attention)
    save_png(figure1.draw(found), figure)
    write_csv(table, pl.DataFrame(found.pop("distribution"), _COLUMNS))
    write_json(summary, found)
