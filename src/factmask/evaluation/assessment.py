"""All runs on one evaluation set: their confusions, intervals and paired differences."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from factmask.datasets.labels import LabelSpace
from factmask.errors import FactmaskError
from factmask.evaluation import metrics
from factmask.evaluation.bootstrap import Estimate, holm, resample_confusions
from factmask.evaluation.doubts import joined
from factmask.evaluation.scores import CELL_COLUMNS
from factmask.evaluation.settings import StatisticsSettings
from factmask.storage import Format


class System(NamedTuple):
    """What the runs of several seeds have in common."""

    method: str
    mask: str
    train: str


class Comparison(NamedTuple):
    family: str  # Holm's correction is within a family
    system: System
    reference: System


def _columns(dtype: Any, *names: str) -> dict[str, Any]:
    return dict.fromkeys(names, dtype)


CONFUSIONS = Format(
    "confusions",
    1,
    {**CELL_COLUMNS, **_columns(pl.String, "gold", "prediction"), "count": pl.Int64},
)
LABEL_SCORES = Format(
    "label scores",
    1,
    {
        **CELL_COLUMNS,
        "label": pl.String,
        "pairs": pl.Int64,
        **_columns(pl.Float64, "precision", "recall", "f1"),
    },
)
INTERVALS = Format(
    "intervals",
    2,
    {
        **_columns(pl.String, *System._fields, "eval", "metric"),
        "official": pl.Boolean,
        "seeds": pl.Int64,
        **_columns(pl.Float64, "mean", "sd", "low", "high"),
        "doubt": pl.String,
    },
)
DIFFERENCES = Format(
    "differences",
    2,
    {
        **_columns(pl.String, "family", *System._fields, "eval"),
        **_columns(pl.String, *(f"reference_{field}" for field in System._fields), "metric"),
        **_columns(pl.Float64, "difference", "low", "high", "p"),
        "doubt": pl.String,  # of either system; it leaves no `p`
    },
)


class Assessment:
    def __init__(
        self,
        predictions: Sequence[pl.DataFrame],
        cells: Sequence[Mapping[str, Any]],
        space: LabelSpace,
        settings: StatisticsSettings,
        doubts: Sequence[str | None] = (),
    ) -> None:
        """`cells` has the method, mask, train, eval and seed of each frame of predictions, and
        `doubts` what speaks against its score."""
        pairs = predictions[0].select("id", "story", "gold")
        self._cells, self._space, self._confidence = cells, space, settings.confidence
        self._target = cells[0]["eval"]
        if not all(frame.select(pairs.columns).equals(pairs) for frame in predictions):
            raise FactmaskError(
                f"The predictions on {self._target} are not all of the same pairs. "
                "Delete results/predictions and run the workflow."
            )
        labelled = [(frame["gold"], frame["prediction"], space) for frame in predictions]
        self._confusions = np.stack([metrics.confusion_matrix(*run) for run in labelled])
        stories = pairs["story"].rank("dense").cast(pl.Int64).to_numpy() - 1
        self.size = {"pairs": len(pairs), "stories": int(stories.max()) + 1}
        outcomes = np.stack([metrics.outcomes(*run) for run in labelled])
        resampled = resample_confusions(outcomes, stories, len(space.labels), settings.resamples)
        runs_of = defaultdict(list)
        for run, cell in enumerate(cells):
            runs_of[System(*(cell[field] for field in System._fields))].append(run)
        of_run = dict(enumerate(doubts))
        self._doubts = {system: joined(map(of_run.get, runs)) for system, runs in runs_of.items()}
        scores, replicates = (metrics.all_metrics(c, space) for c in (self._confusions, resampled))
        self._estimates = {
            (system, name): Estimate.of(
                "/".join(system),
                scores[name][runs],
                replicates[name][:, runs],
                self.size["stories"],
            )
            for system, runs in runs_of.items()
            for name in scores
        }

    def confusions(self) -> pl.DataFrame:
        labels = self._space.labels
        return CONFUSIONS.frame([
            (*map(self._cells[run].get, CELL_COLUMNS), labels[gold], labels[predicted], int(count))
            for (run, gold, predicted), count in np.ndenumerate(self._confusions)
        ])  # fmt: skip

    def label_scores(self) -> pl.DataFrame:
        columns = [self._confusions.sum(axis=-1), *metrics.per_label(self._confusions).values()]
        return LABEL_SCORES.frame([
            (*map(cell.get, CELL_COLUMNS), label, *(column[run, n].item() for column in columns))
            for run, cell in enumerate(self._cells)
            for n, label in enumerate(self._space.labels)
        ]).fill_nan(None)  # fmt: skip

    def intervals(self) -> pl.DataFrame:
        rows = []
        for (system, name), estimate in self._estimates.items():
            (scores,) = estimate.by_seed
            spread = float(scores.std(ddof=1)) if len(scores) > 1 else None
            about = (*system, self._target, name, name == self._space.official_metric, len(scores))
            interval = estimate.interval(self._confidence)
            rows.append((*about, estimate.value, spread, *interval, self._doubts[system]))
        return INTERVALS.frame(rows).with_columns(pl.col("low", "high").clip(0, 100))

    def differences(self, comparisons: Sequence[Comparison]) -> pl.DataFrame:
        """In the set's official metric."""
        rows, name = [], self._space.official_metric
        for family, system, reference in comparisons:
            gain = self._estimates[system, name] - self._estimates[reference, name]
            about = (family, *system, self._target, *reference, name)
            doubt = joined([self._doubts[system], self._doubts[reference]])
            p = None if doubt else gain.p_value()
            rows.append((*about, gain.value, *gain.interval(self._confidence), p, doubt))
        return DIFFERENCES.frame(rows).with_columns(pl.col("low", "high").clip(-100, 100))


def with_verdicts(differences: pl.DataFrame, confidence: float) -> pl.DataFrame:
    """Adds `p_holm`, and `verdict`: better, worse, unclear, or "no verdict" without a p-value."""
    p, p_holm = pl.col("p"), pl.col("p_holm")
    adjusted: list[float | None] = [None] * len(differences)
    for family in differences.with_row_index().filter(p.is_not_null()).partition_by("family"):
        for index, value in zip(family["index"], holm(family["p"].to_list()), strict=True):
            adjusted[index] = value
    verdict = (
        pl.when(p.is_null())
        .then(pl.lit("no verdict"))
        .when(p_holm > 1 - confidence)
        .then(pl.lit("unclear"))
        .when(pl.col("difference") > 0)
        .then(pl.lit("better"))
        .otherwise(pl.lit("worse"))
    )
    corrected = differences.with_columns(p_holm=pl.Series(adjusted, dtype=pl.Float64))
    return corrected.with_columns(verdict=verdict).select(pl.exclude("doubt"), "doubt")
