"""Label one split of a masked data set with a trained model."""

from pathlib import Path

from safetensors.numpy import load_file

from factmask.datasets.labels import LABEL_SPACES
from factmask.environment import Environment
from factmask.evaluation.predictions import PREDICTIONS, prediction_frame
from factmask.masking.store import MASKED
from factmask.models.card import Card
from factmask.models.interface import predictor_of
from factmask.models.vectors import Vectors


def run(
    card: Path,
    weights: Path,
    masked: Path,
    vectors: Path,
    predictions: Path,
    split: str,
    environment: Environment,
) -> None:
    model, target = Card.read(card), MASKED.about(masked)
    predictor = predictor_of(model, load_file(weights), Vectors.open(vectors), environment.device)
    pairs = MASKED.scan(masked).filter(split=split).collect()
    probabilities = predictor.predict(pairs)
    PREDICTIONS.write(
        predictions,
        prediction_frame(pairs, probabilities, LABEL_SPACES[target["labels"]]),
        labels=target["labels"],
        train_files=model.trained_on["files"],
        eval_files=target["files"],
    )
