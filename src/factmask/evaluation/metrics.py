"""Metrics, in percent, from a confusion matrix."""

import numpy as np
import numpy.typing as npt
import polars as pl

from factmask.datasets.labels import LabelSpace

Confusion = npt.NDArray[np.int64]  # (gold, predicted)


def confusion_matrix(gold: pl.Series, predicted: pl.Series, space: LabelSpace) -> Confusion:
    size = len(space.labels)
    cells = space.gold(gold) * size + space.gold(predicted)
    return np.bincount(cells, minlength=size * size).reshape(size, size)


def accuracy(confusion: Confusion) -> float:
    return float(100 * confusion.trace() / confusion.sum())


def fnc_score(confusion: Confusion, space: LabelSpace) -> float:
    """The challenge's points, as a share of the most that these pairs allow."""
    credit = space.credit()
    return float(100 * (confusion * credit).sum() / (confusion.sum(axis=1) @ credit.diagonal()))


def macro_f1(confusion: Confusion) -> float:
    """The mean over the labels that occur, as gold or as a prediction."""
    occurrences = confusion.sum(axis=0) + confusion.sum(axis=1)
    occurring = occurrences > 0
    return float(100 * np.mean(2 * confusion.diagonal()[occurring] / occurrences[occurring]))


def all_metrics(confusion: Confusion, space: LabelSpace) -> dict[str, float]:
    weighted = {"fnc_score": fnc_score(confusion, space)} if space.related_credit else {}
    return {"accuracy": accuracy(confusion), **weighted, "macro_f1": macro_f1(confusion)}
