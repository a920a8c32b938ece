"""Per-pair predictions in Parquet."""

import numpy as np
import numpy.typing as npt
import polars as pl

from factmask.datasets.labels import STANCES, LabelSpace
from factmask.storage import Format

# `gold` and `prediction` are labels of the evaluation set. The probabilities are of the stances.
PREDICTIONS = Format(
    "predictions",
    1,
    {
        "id": pl.String,
        "story": pl.String,
        "gold": pl.String,
        "prediction": pl.String,
        **{f"p_{stance}": pl.Float32 for stance in STANCES},
    },
)


def prediction_frame(
    pairs: pl.DataFrame, probabilities: npt.NDArray[np.float32], space: LabelSpace
) -> pl.DataFrame:
    labels = pl.Series(space.labels)
    return pairs.select(
        "id",
        "story",
        gold=labels.gather(space.gold(pairs["label"])),
        prediction=labels.gather(space.probabilities(probabilities).argmax(axis=1)),
        **{f"p_{stance}": pl.Series(probabilities[:, n]) for n, stance in enumerate(STANCES)},
    )
