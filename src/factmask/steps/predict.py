"""Label one split of a masked data set with a trained model."""

from pathlib import Path

from factmask.datasets.labels import LABEL_SPACES
from factmask.environment import Environment
from factmask.evaluation.predictions import PREDICTIONS, prediction_frame
from factmask.masking.store import MASKED
from factmask.models.card import Card
from factmask.models.interface import predictor_of
from factmask.vectors.store import Vectors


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
    arrays = model.read_weights(weights)
    predictor = predictor_of(model, arrays, Vectors.open(vectors), environment.device)
    pairs = MASKED.scan(masked).filter(split=split).collect()
    probabilities = predictor.predict(pairs)
    PREDICTIONS.write(
        predictions,
        prediction_frame(pairs, probabilities, LABEL_SPACES[target["labels"]]),
        labels=target["labels"],
        train_files=model.trained_on["files"],
        eval_files=target["files"],
        train_splits=model.trained_on.get("splits"),
        model=model.method.model,
        beats_constant=model.beats_constant,
        annotator=Path(model.trained_on["annotator"]["model"]["name"]).name,
        vectors=Path(model.vectors.name).name,
        epochs=len(model.history) if "epochs" in model.method.settings else None,
    )
