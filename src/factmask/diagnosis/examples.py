"""A few test pairs under each mask, with each model's answer and attention, in Parquet."""

import polars as pl

from factmask.datasets.labels import LabelSpace
from factmask.datasets.sampling import draw
from factmask.storage import Format

_READABLE_LENGTH = 1_500  # characters of evidence

EXAMPLES = Format(
    "examples",
    1,
    {
        **dict.fromkeys(("dataset", "id", "mask", "train", "gold", "prediction"), pl.String),
        "probability": pl.Float32,  # of the prediction
        "claim": pl.String,
        "evidence": pl.String,
        "attention": pl.List(pl.Float32),  # on each token of the evidence
    },
)


def choose_examples(pairs: pl.DataFrame, space: LabelSpace, per_label: int) -> list[str]:
    """Ids drawn at random for each label, whatever the models say. Long evidence comes last."""
    if pairs.is_empty():
        return []
    drawn = pairs.select(
        "id",
        gold=pl.Series(space.gold(pairs["label"])),
        excess=pl.col("evidence").str.len_chars().clip(lower_bound=_READABLE_LENGTH),
        lot=pl.Series([draw("example", name) for name in pairs["id"]], dtype=pl.UInt64),
    ).sort("gold", "excess", "lot")
    return drawn.group_by("gold", maintain_order=True).head(per_label)["id"].to_list()
