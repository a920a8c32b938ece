"""Score the predictions of one method."""

from pathlib import Path
from typing import Any

from factmask.evaluation.scores import SCORES, score_files


def run(predictions: list[Path], scores: Path, cells: list[dict[str, Any]]) -> None:
    frame, basis = score_files(predictions, cells)
    SCORES.write(scores, frame, **vars(basis))
