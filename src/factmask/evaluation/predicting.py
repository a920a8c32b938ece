"""Storing a model's predictions with what made them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import polars as pl

from factmask.evaluation.predictions import PREDICTIONS
from factmask.models.card import Card


def write_predictions(
    path: Path, frame: pl.DataFrame, card: Card, target: Mapping[str, Any]
) -> None:
    """`target` is what the masked pairs say of themselves."""
    PREDICTIONS.write(
        path,
        frame,
        labels=target["labels"],
        eval_files=target["files"],
        train_files=card.trained_on["files"],
        train_splits=card.trained_on.get("splits"),
        model=card.method.model,
        beats_constant=card.beats_constant,
        annotator=Path(card.trained_on["annotator"]["model"]["name"]).name,
        vectors=Path(card.vectors.name).name,
        epochs=len(card.history) if "epochs" in card.method.settings else None,
    )
