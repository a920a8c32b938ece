"""Result tables as CSV."""

from pathlib import Path

import polars as pl

from factmask.files import write_text


def write_csv(path: Path, table: pl.DataFrame, decimals: int = 2) -> None:
    write_text(path, table.write_csv(float_precision=decimals))
