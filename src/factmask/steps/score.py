"""Score the predictions of one method."""

from pathlib import Path
from typing import Any

from factmask.datasets.labels import LABEL_SPACES
from factmask.evaluation.metrics import all_metrics, confusion_matrix
from factmask.evaluation.predictions import PREDICTIONS
from factmask.evaluation.scores import CELL_COLUMNS, SCORES


def run(predictions: list[Path], scores: Path, cells: list[dict[str, Any]]) -> None:
    """`cells` has the method, mask, train, eval and seed of each file of predictions."""
    rows = []
    files: dict[str, Any] = {}
    for path, cell in zip(predictions, cells, strict=True):
        about, frame = PREDICTIONS.about(path), PREDICTIONS.read(path)
        files |= {cell["train"]: about["train_files"], cell["eval"]: about["eval_files"]}
        space = LABEL_SPACES[about["labels"]]
        metrics = all_metrics(confusion_matrix(frame["gold"], frame["prediction"], space), space)
        rows += [(*map(cell.get, CELL_COLUMNS), *metric) for metric in metrics.items()]
    SCORES.write(scores, SCORES.frame(rows), files=files)
