"""The one long table of scores. Every other table, picture and sentence is a view of it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import numpy as np
import polars as pl

from factmask.datasets.labels import LABEL_SPACES, LabelSpace
from factmask.errors import FactmaskError
from factmask.evaluation import metrics
from factmask.evaluation.bootstrap import resample_confusions
from factmask.evaluation.doubts import doubts_of, joined
from factmask.evaluation.predictions import PREDICTIONS
from factmask.files import digest_of
from factmask.storage import Format

CELL = ["method", "mask", "train", "eval"]
RUN = [*CELL, "seed"]
SCORES = Format(
    "scores",
    3,
    {
        **dict.fromkeys(CELL, pl.String),
        "seed": pl.Int64,
        "metric": pl.String,
        "value": pl.Float64,
        "doubt": pl.String,
        "label": pl.String,  # of the metrics pairs, precision, recall, f1 and count; else null
        "prediction": pl.String,  # of a count
        "replicates": pl.List(pl.Float64),  # on resampled stories, the same for all runs on a set
    },
)
IS_OVERALL = pl.col("label").is_null()


@dataclass
class Basis:
    """What some scores rest on. Files that hold scores have it in their header."""

    files: dict[str, dict[str, str]] = field(default_factory=dict)  # statuses, by data set
    splits: dict[str, Any] = field(default_factory=dict)  # as `write_dataset` accounts for them
    setups: dict[str, Any] = field(default_factory=dict)  # annotator, vectors and epochs by method
    sets: dict[str, Any] = field(default_factory=dict)  # the pairs and stories of each target

    @classmethod
    def of(cls, headers: Iterable[Mapping[str, Any]]) -> Self:
        basis = cls()
        for header in headers:
            basis.files |= header.get("files", {})
            basis.splits |= header.get("splits", {})
            for method, setup in header.get("setups", {}).items():
                epochs = {*setup["epochs"], *basis.setups.get(method, setup)["epochs"]}
                basis.setups[method] = setup | {"epochs": sorted(epochs - {None})}
            for target, about in header.get("sets", {}).items():
                if basis.sets.setdefault(target, about) != about:
                    raise FactmaskError(
                        f"The predictions on {target} are not all of the same pairs. "
                        "Delete results/predictions and run the workflow."
                    )
        return basis


def read_scores(paths: Sequence[Path]) -> tuple[pl.DataFrame, Basis]:
    return SCORES.read(*paths), Basis.of(map(SCORES.about, paths))


def score_files(
    paths: Sequence[Path], runs: Sequence[Mapping[str, Any]], resamples: int
) -> tuple[pl.DataFrame, Basis]:
    """`runs` has the method, mask, train, eval and seed of each file of predictions."""
    abouts, frames = list(map(PREDICTIONS.about, paths)), list(map(PREDICTIONS.read, paths))
    basis = Basis.of(map(_header, runs, abouts, frames))
    rows = []
    for target in basis.sets:
        own = [n for n, run in enumerate(runs) if run["eval"] == target]
        space = LABEL_SPACES[abouts[own[0]]["labels"]]
        labelled = [(frames[n]["gold"], frames[n]["prediction"], space) for n in own]
        stories = frames[own[0]]["story"].rank("dense").cast(pl.Int64).to_numpy() - 1
        outcomes = np.stack([metrics.outcomes(*each) for each in labelled])
        resampled = resample_confusions(outcomes, stories, len(space.labels), resamples)
        for place, n in enumerate(own):
            confusion = metrics.confusion_matrix(*labelled[place])
            about = {**runs[n], "doubt": doubts_of(confusion, abouts[n])}
            rows += [about | score for score in _scores(confusion, resampled[:, place], space)]
    return pl.DataFrame(rows, SCORES.schema).fill_nan(None), basis


def over_seeds(scores: pl.DataFrame) -> pl.DataFrame:
    """A row for each cell and overall metric. A set's `official` metric is FNC's, if it has it."""
    metric = pl.col("metric")
    has_fnc_score = (metric == "fnc_score").any().over("eval")
    value = pl.col("value")
    cells = (
        scores.filter(IS_OVERALL)
        .with_columns(official=(metric == "fnc_score") | ((metric == "accuracy") & ~has_fnc_score))
        .group_by(*CELL, "metric", "official", maintain_order=True)
        .agg(seeds=pl.len(), mean=value.mean(), sd=value.std(), doubt="doubt")
    )
    return cells.with_columns(pl.Series("doubt", map(joined, cells["doubt"]), pl.String))


def _scores(
    confusion: metrics.Confusion, resampled: metrics.Confusion, space: LabelSpace
) -> Iterator[dict[str, Any]]:
    replicates = metrics.all_metrics(resampled, space)
    for name, value in metrics.all_metrics(confusion, space).items():
        yield {"metric": name, "value": float(value), "replicates": replicates[name].tolist()}
    for name, values in {"pairs": confusion.sum(axis=1), **metrics.per_label(confusion)}.items():
        for label, value in zip(space.labels, values, strict=True):
            yield {"metric": name, "label": label, "value": float(value)}
    for (gold, predicted), count in np.ndenumerate(confusion):
        labels = {"label": space.labels[gold], "prediction": space.labels[predicted]}
        yield {"metric": "count", "value": float(count), **labels}


def _header(
    run: Mapping[str, Any], about: Mapping[str, Any], frame: pl.DataFrame
) -> dict[str, Any]:
    """`about` is the header of the run's predictions. Version 1 has only the files."""
    setup = {key: about.get(key) for key in ("annotator", "vectors")}
    setup |= {"pretrained": about["pretrained"]} if "pretrained" in about else {}
    pairs = frame.select("id", "story", "gold")
    size = {"pairs": len(pairs), "stories": pairs["story"].n_unique()}
    return {
        "files": {run[k]: about[f"{k}_files"] for k in ("train", "eval") if f"{k}_files" in about},
        "splits": {run["train"]: about["train_splits"]} if about.get("train_splits") else {},
        "setups": {run["method"]: setup | {"epochs": [about.get("epochs")]}},
        "sets": {run["eval"]: size | {"digest": digest_of(pairs.write_csv())}},
    }
