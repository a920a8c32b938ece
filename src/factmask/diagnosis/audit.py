"""Give-aways: phrases that predict a label by themselves."""

from collections.abc import Collection

import polars as pl

from factmask.masking.shared.tags import TAG_MARK
from factmask.masking.tokens.phrases import phrases_of
from factmask.storage import Format

GIVE_AWAY_COLUMNS = {
    "label": pl.String,
    "rank": pl.Int64,  # by `lmi`, within the label; null for a phrase that is no give-away of it
    "phrase": pl.String,  # in lower case, with tags in brackets: "[person-c1] is"
    "count": pl.Int64,  # texts with the phrase and the label
    "total": pl.Int64,  # texts with the phrase
    "share": pl.Float64,  # count / total, in percent
    "label_share": pl.Float64,  # the label's share of all texts, in percent
    "lmi": pl.Float64,  # local mutual information, in thousandths of a bit
}
AUDIT = Format("audit", 1, {"dataset": pl.String, "mask": pl.String, **GIVE_AWAY_COLUMNS})
TOKEN = r"\w+(?:['’]\w+)*|[^\w\s]"  # of raw text
_ROUNDING = 1e-9


def is_first(texts: pl.Series, labels: pl.Series) -> pl.Series:
    """Whether no earlier row has this text and label, whatever its case and punctuation."""
    letters = texts.cast(pl.String).str.to_lowercase().str.replace_all(r"[^\p{L}\p{N}]+", "")
    return pl.DataFrame({"text": letters, "label": labels}).to_struct().is_first_distinct()


def give_aways(
    texts: pl.Series,
    labels: pl.Series,
    *,
    top: int = 10,
    lengths: Collection[int] = (1, 2),
    min_count: int = 5,
    also: Collection[str] = (),
    originals: pl.Series | None = None,
) -> pl.DataFrame:
    """Each label's `top` phrases by local mutual information, with GIVE_AWAY_COLUMNS.

    A text is its tokens joined by spaces. The phrases in `also` get a row for each label that they
    occur with, whatever their rank. A text counts once for each label that it has. Masked texts are
    told apart by their `originals`, since a mask makes different ones alike.
    """
    count, lmi = pl.col("count"), pl.col("lmi")
    rows = pl.DataFrame({"text": texts, "label": labels.cast(pl.String)})
    rows = rows.filter(is_first(texts if originals is None else originals, labels))
    distinct = rows.group_by("text", "label").len("count").with_row_index("row")
    label_shares = rows.group_by("label").agg(label_share=100 * pl.len().cast(float) / len(rows))
    length = pl.col("phrase").str.count_matches(" ", literal=True) + 1
    is_give_away = (count >= min_count) & (lmi > _ROUNDING) & length.is_in(list(lengths))
    return (
        phrases_of(distinct["text"], {*lengths, *(phrase.count(" ") + 1 for phrase in also)})
        .join(distinct.drop("text"), on="row")
        .group_by("phrase", "label")
        .agg(count.cast(pl.Int64).sum())
        .join(label_shares, on="label")
        .with_columns(total=count.sum().over("phrase"))
        .with_columns(
            pl.col("phrase").str.replace_all(rf"{TAG_MARK}(\S+)", "[$1]"),
            share=100 * count / pl.col("total"),
        )
        .with_columns(
            lmi=1000 * count / len(rows) * (pl.col("share") / pl.col("label_share")).log(2)
        )
        .sort("label", "lmi", "phrase", descending=[False, True, False])
        .with_columns(rank=pl.when(is_give_away).then(is_give_away.cum_sum().over("label")))
        .filter((pl.col("rank") <= top) | pl.col("phrase").is_in(list(also)))
        .select(pl.col(name).cast(dtype) for name, dtype in GIVE_AWAY_COLUMNS.items())
    )
