"""The paper's Table 2: one pair under every mask."""

import polars as pl

from factmask.storage import Format

# The texts are as in masked pairs.
TABLE2 = Format("table 2", 1, dict.fromkeys(("mask", "claim", "evidence"), pl.String))
