"""Each pair's most attended evidence words, in Parquet."""

import polars as pl

from factmask.storage import Format

TOP_WORDS = 3

ATTENDED = Format(
    "attended words", 1, {"id": pl.String, "right": pl.Boolean, "words": pl.List(pl.String)}
)
