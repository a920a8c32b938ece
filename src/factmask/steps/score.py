"""Score predictions. No other step does."""

from pathlib import Path
from typing import Any

from factmask.evaluation.scores import SCORES, score_files


def run(predictions: list[Path], scores: Path, runs: list[dict[str, Any]], resamples: int) -> None:
    frame, basis = score_files(predictions, runs, resamples)
    SCORES.write(scores, frame, **vars(basis))
