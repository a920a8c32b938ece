"""Masked pairs in Parquet."""

import polars as pl

from factmask.datasets.pairs import PAIR_COLUMNS, WEIGHT
from factmask.storage import Format

# A text is its tokens joined by spaces. Each tag starts with `shared.tags.TAG_MARK`. If the header
# says `layered`, the texts are as in `tokens.layers`.
MASKED = Format(
    "masked pairs", 2, {**PAIR_COLUMNS, "claim": pl.String, "evidence": pl.String, **WEIGHT}
)
