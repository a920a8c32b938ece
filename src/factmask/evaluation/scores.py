"""Scores in Parquet: one row per cell and metric."""

import polars as pl

from factmask.storage import Format

CELL_COLUMNS = {
    "method": pl.String,
    "mask": pl.String,
    "train": pl.String,
    "eval": pl.String,
    "seed": pl.Int64,
}
SCORES = Format("scores", 1, {**CELL_COLUMNS, "metric": pl.String, "value": pl.Float64})
