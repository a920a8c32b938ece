"""Result tables as CSV."""

from pathlib import Path

import polars as pl

from factmask.files import write_text

_FORMULA_START = r"^([=+\-@\t\r])"


def write_csv(path: Path, table: pl.DataFrame, decimals: int = 2) -> None:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    inert = table.with_columns(pl.col(pl.String).str.replace(_FORMULA_START, "'$1"))
    write_text(path, inert.write_csv(float_precision=decimals))
