"""Scores, intervals and paired differences of all runs on one evaluation set."""

from pathlib import Path
from typing import Any

from factmask.datasets.labels import LABEL_SPACES
from factmask.evaluation.assessment import (
    CONFUSIONS,
    DIFFERENCES,
    INTERVALS,
    LABEL_SCORES,
    Assessment,
    Comparison,
)
from factmask.evaluation.predictions import PREDICTIONS
from factmask.evaluation.scores import SCORES, score_files
from factmask.evaluation.settings import StatisticsSettings


def run(
    predictions: list[Path],
    scores: Path,
    label_scores: Path,
    confusions: Path,
    intervals: Path,
    differences: Path,
    cells: list[dict[str, Any]],
    comparisons: list[Comparison],
    settings: StatisticsSettings,
) -> None:
    space = LABEL_SPACES[PREDICTIONS.about(predictions[0])["labels"]]
    columns = ("id", "story", "gold", "prediction")
    frames = [PREDICTIONS.scan(path).select(columns).collect() for path in predictions]
    scored, basis = score_files(predictions, cells)
    doubts = scored.filter(metric="accuracy")["doubt"].to_list()
    assessment = Assessment(frames, cells, space, settings, doubts)
    SCORES.write(scores, scored, **vars(basis))
    LABEL_SCORES.write(label_scores, assessment.label_scores())
    CONFUSIONS.write(confusions, assessment.confusions())
    about = {"eval": cells[0]["eval"], **vars(basis), **assessment.size, **settings.model_dump()}
    about["seeds"] = sorted({cell["seed"] for cell in cells})
    INTERVALS.write(intervals, assessment.intervals(), **about)
    DIFFERENCES.write(differences, assessment.differences(comparisons), **about)
