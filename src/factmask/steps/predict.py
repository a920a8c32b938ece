"""Label splits of masked data sets with a trained model."""

from pathlib import Path

from factmask.datasets.labels import LABEL_SPACES
from factmask.environment import Environment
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
    predictions: list[Path],
    splits: list[str],
    environment: Environment,
) -> None:
    model = Card.read(card)
    arrays = model.read_weights(weights)
    predictor = predictor_of(model, arrays, Vectors.open(vectors), environment.device)
    for source, split, output in zip(masked, splits, predictions, strict=True):
        target, pairs = MASKED.about(source), MASKED.scan(source).filter(split=split).collect()
        frame = prediction_frame(pairs, predictor.predict(pairs), LABEL_SPACES[target["labels"]])
        write_predictions(output, frame, model, target)
