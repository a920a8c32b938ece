"""Taking over the layers of texts that another data set has too."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from factmask.datasets.pairs import TEXTS
from factmask.storage import Format


def taken_over(
    layout: Format, text_ids: pl.Series, texts: Sequence[Path], earlier: Sequence[Path]
) -> pl.DataFrame:
    """Rows for those of `text_ids` that have some in `earlier`, which may be no files at all.

    `texts` are the files that give the ids their meaning: this data set's, and the earlier one's.
    """
    if not earlier:
        return layout.frame([])
    ours, theirs = map(TEXTS.scan, texts)
    rows = theirs.unique("text", keep="first").join(layout.scan(*earlier), on="text_id")
    wanted = ours.filter(pl.col("text_id").is_in(text_ids.implode()))
    return wanted.join(rows.drop("text_id"), on="text").drop("text").sort("text_id").collect()
