"""The predictions of the stored epoch that does best on these very pairs: a bound, not a result."""

from pathlib import Path

import polars as pl

from factmask.datasets.labels import LABEL_SPACES
from factmask.environment import Environment
from factmask.evaluation.metrics import all_metrics, confusion_matrix
from factmask.evaluation.predicting import write_predictions
from factmask.evaluation.predictions import prediction_frame
from factmask.masking.store import MASKED
from factmask.models.card import Card
from factmask.models.interface import predictor_of
from factmask.vectors.store import Vectors


def run(
    card: Path,
    weights: Path,
    masked: list[Path],
    vectors: Path,
    predictions: Path,
    splits: list[str],
    environment: Environment,
) -> None:
    model, target, shared = Card.read(card), MASKED.about(masked[0]), Vectors.open(vectors)
    arrays, space = model.read_weights(weights), LABEL_SPACES[target["labels"]]
    pairs = MASKED.scan(masked[0]).filter(split=splits[0]).collect()

    def of_epoch(epoch: int) -> pl.DataFrame:
        own = {k.partition("/")[2]: v for k, v in arrays.items() if k.startswith(f"{epoch}/")}
        predictor = predictor_of(model, arrays | own, shared, environment.device)
        return prediction_frame(pairs, predictor.predict(pairs), space)

    def score(frame: pl.DataFrame) -> float:
        confusion = confusion_matrix(frame["gold"], frame["prediction"], space)
        return float(all_metrics(confusion, space)[space.official_metric])

    best = max(map(of_epoch, range(1, len(model.history) + 1)), key=score)
    write_predictions(predictions, best, model, target)
