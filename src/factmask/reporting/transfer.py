"""The rows of transfer.csv."""

from collections.abc import Sequence

import polars as pl

from factmask.evaluation.settings import TransferRow


def titled(frame: pl.DataFrame, rows: Sequence[TransferRow]) -> pl.DataFrame:
    """What the frame has of each row's method and mask, in the rows' order, with their `title`."""
    return pl.concat(
        frame.filter(method=row.method, mask=row.mask).with_columns(title=pl.lit(row.title))
        for row in rows
    )
