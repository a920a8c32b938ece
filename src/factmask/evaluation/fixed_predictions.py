"""Scores of predictions that are given once. Their intervals and tests cover the pairs alone."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import polars as pl

from factmask.datasets.labels import LabelSpace
from factmask.evaluation import metrics
from factmask.evaluation.bootstrap import Estimate, resample_confusions
from factmask.evaluation.doubts import doubts_of, joined
from factmask.evaluation.results import with_verdicts
from factmask.evaluation.settings import StatisticsSettings


def assess(
    gold: pl.Series, predicted: Mapping[str, pl.Series], stories: pl.Series, space: LabelSpace
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Each system's metrics, and its difference from the first in the official one."""
    settings, numbers = StatisticsSettings(), stories.rank("dense").cast(pl.Int64).to_numpy() - 1
    outcomes = np.stack([metrics.outcomes(gold, answers, space) for answers in predicted.values()])
    resampled = resample_confusions(outcomes, numbers, len(space.labels), settings.resamples)
    scores, official, doubts = [], {}, {}
    for place, (system, answers) in enumerate(predicted.items()):
        confusion = metrics.confusion_matrix(gold, answers, space)
        doubts[system] = doubts_of(confusion, {"model": system})
        replicates = metrics.all_metrics(resampled[:, place], space)
        for metric, value in metrics.all_metrics(confusion, space).items():
            estimate = Estimate(float(value), replicates[metric], stories.n_unique(), ())
            bounds = estimate.interval(settings.confidence)
            scores.append((system, metric, estimate.value, *bounds, doubts[system]))
            if metric == space.official_metric:
                official[system] = estimate
    first, *others = predicted
    tests = []
    for system in others:
        gain, doubt = official[system] - official[first], joined([doubts[system], doubts[first]])
        bounds, p = gain.interval(settings.confidence), None if doubt else gain.p_value()
        tests.append((system, first, space.official_metric, gain.value, *bounds, p, doubt))
    frame = _frame(tests, ["system", "reference", "metric"], ["difference", "low", "high", "p"])
    frame = frame.with_columns(pl.col("low", "high").clip(-100, 100))
    return (
        _frame(scores, ["system", "metric"], ["value", "low", "high"]).with_columns(
            pl.col("low", "high").clip(0, 100)
        ),
        with_verdicts(frame.with_columns(family=pl.lit("")), settings.confidence).drop("family"),
    )


def _frame(rows: Any, texts: list[str], numbers: list[str]) -> pl.DataFrame:
    schema = {
        **dict.fromkeys(texts, pl.String),
        **dict.fromkeys(numbers, pl.Float64),
        "doubt": pl.String,
    }
    return pl.DataFrame(rows, schema, orient="row")
