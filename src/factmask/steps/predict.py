"""Label splits of masked data sets with a trained model."""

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
    masked: list[Path],
    vectors: Path,
    predictions: list[Path],
    splits: list[str],
    environment: Environment,
) -> None:
    model = Card.read(card)
    arrays = model.read_weights(weights)
    predictor = predictor_of(model, arrays, Vectors.open(vectors), environment.device)
    about = {
        "train_files": model.trained_on["files"],
        "train_splits": model.trained_on.get("splits"),
        "model": model.method.model,
        "beats_constant": model.beats_constant,
        "annotator": Path(model.trained_on["annotator"]["model"]["name"]).name,
        "vectors": Path(model.vectors.name).name,
        "epochs": len(model.history) if "epochs" in model.method.settings else None,
    }
    for source, split, output in zip(masked, splits, predictions, strict=True):
        target, pairs = MASKED.about(source), MASKED.scan(source).filter(split=split).collect()
        frame = prediction_frame(pairs, predictor.predict(pairs), LABEL_SPACES[target["labels"]])
        PREDICTIONS.write(
            output, frame, labels=target["labels"], eval_files=target["files"], **about
        )
