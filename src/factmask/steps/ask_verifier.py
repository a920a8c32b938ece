"""One verifier's answers to the questions, from raw text, as `factmask predict` gives them."""

from pathlib import Path

import numpy as np

from factmask.api.model import Model
from factmask.environment import Environment
from factmask.evaluation.questions import ANSWERS, read_questions
from factmask.progress import track_chunks

_PAIRS_PER_CHUNK = 200


def run(
    questions: Path, needs: list[Path], answers: Path, model: str, environment: Environment
) -> None:
    """`needs` are the model's own files."""
    verifier = Model(model, device=environment.device, cache_dir=environment.cache_dir)
    raw = [(pair.claim, pair.evidence) for pair, _ in read_questions(questions)]
    chunks = track_chunks(raw, _PAIRS_PER_CHUNK, str(answers))
    rows = [verifier.probabilities(chunk, "fever") for chunk in chunks]
    ANSWERS.write(answers, ANSWERS.frame({"probabilities": np.vstack(rows)}), model=model)
