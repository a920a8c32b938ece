"""Label one evaluation set with `ready`, or with a classifier from the Hub."""

from pathlib import Path

import numpy as np

from factmask.datasets.labels import LABEL_SPACES
from factmask.datasets.pairs import PAIRS, read_split
from factmask.environment import Environment
from factmask.evaluation.predictions import PREDICTIONS, prediction_frame
from factmask.masking.shared.tags import TAG_MARK
from factmask.masking.store import MASKED
from factmask.models.hub.classifier import Classifier
from factmask.models.needs import READY
from factmask.models.ready.verifier import ReadyVerifier
from factmask.models.registry import Method
from factmask.progress import track_chunks
from factmask.sources import encoders

_PAIRS_PER_CHUNK = 200


def run(
    pairs: Path,
    encoder: Path,
    predictions: Path,
    method: Method,
    split: str,
    environment: Environment,
    texts: Path | None = None,
) -> None:
    """Without `texts`, the pairs are masked ones."""
    layout = PAIRS if texts else MASKED
    about, frame = layout.about(pairs), layout.read(pairs).filter(split=split)
    if texts:
        raw = [(pair.claim, pair.evidence) for pair in read_split(pairs, texts, split)]
    else:
        shown = (frame[side].str.replace_all(TAG_MARK, "") for side in ("claim", "evidence"))
        raw = [(claim, [evidence]) for claim, evidence in zip(*shown, strict=True)]
    encoders.checked(encoder)
    model = (
        ReadyVerifier(environment.device)
        if method.model == READY
        else Classifier(method.model, method.settings["model_labels"], environment.device)
    )
    chunks = track_chunks(raw, _PAIRS_PER_CHUNK, str(predictions))
    answers = np.vstack(list(map(model.answers, chunks)))
    space = LABEL_SPACES[about["labels"]]
    stances = model.stances(answers, space)
    described = {
        "labels": about["labels"],
        "eval_files": about["files"],
        "pretrained": method.model,
    }
    PREDICTIONS.write(predictions, prediction_frame(frame, stances, space), **described)
