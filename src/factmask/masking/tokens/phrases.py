"""The words and word sequences of texts."""

from collections.abc import Iterable

import polars as pl


def phrases_of(texts: pl.Series, lengths: Iterable[int]) -> pl.DataFrame:
    """`row` and `phrase`: each text's distinct phrases, in lower case and without punctuation.

    A text is its tokens joined by spaces.
    """
    row, token = pl.col("row"), pl.col("token")
    words = (
        pl.DataFrame({"token": texts}, schema={"token": pl.String})
        .with_row_index("row")
        .with_columns(token.str.to_lowercase().str.split(" "))
        .explode("token")
        .with_columns(pl.when(token.str.contains(r"[\p{L}\p{N}]")).then(token))
    )

    def of_length(length: int) -> pl.DataFrame:
        joined = pl.concat_str((token.shift(-step) for step in range(length)), separator=" ")
        return words.select(row, phrase=pl.when(row.shift(1 - length) == row).then(joined))

    return pl.concat(map(of_length, lengths)).drop_nulls().unique(maintain_order=True)
