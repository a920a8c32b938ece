"""Whether one model gets each dev pair right, and the evidence words that it attends to most."""

from pathlib import Path

import polars as pl

from factmask.datasets.labels import LABEL_SPACES
from factmask.diagnosis.attended import ATTENDED, TOP_WORDS
from factmask.diagnosis.attention import evidence_attention, load_verifier
from factmask.environment import Environment
from factmask.evaluation.predictions import prediction_frame
from factmask.masking.store import MASKED
from factmask.vectors.store import Vectors


def run(
    card: Path,
    weights: Path,
    masked: Path,
    vectors: Path,
    attended: Path,
    environment: Environment,
) -> None:
    verifier = load_verifier(card, weights, Vectors.open(vectors), environment.device)
    pairs = MASKED.scan(masked).filter(split="dev").collect()
    space = LABEL_SPACES[MASKED.about(masked)["labels"]]
    top = (
        evidence_attention(verifier, pairs)
        .group_by("row")
        .agg(words=pl.col("word").head(TOP_WORDS))
    )
    frame = (
        prediction_frame(pairs, verifier.predict(pairs), space)
        .with_columns(row=pl.int_range(pl.len()), right=pl.col("gold") == pl.col("prediction"))
        .join(top, on="row", how="left", maintain_order="left")
        .with_columns(pl.col("words").fill_null([]))
    )
    ATTENDED.write(attended, frame)
