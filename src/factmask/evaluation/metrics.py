"""Metrics, in percent, from a confusion matrix or from a stack of them."""

from typing import Any

import numpy as np
import numpy.typing as npt
import polars as pl

from factmask.datasets.labels import LabelSpace

Confusion = npt.NDArray[Any]  # (..., gold, predicted)
Values = npt.NDArray[np.float64]  # one per matrix


def outcomes(gold: pl.Series, predicted: pl.Series, space: LabelSpace) -> npt.NDArray[np.int64]:
    """Each pair's place in the flattened confusion matrix."""
    return space.gold(gold) * len(space.labels) + space.gold(predicted)


def confusion_matrix(gold: pl.Series, predicted: pl.Series, space: LabelSpace) -> Confusion:
    size = len(space.labels)
    return np.bincount(outcomes(gold, predicted, space), minlength=size * size).reshape(size, size)


def accuracy(confusion: Confusion) -> Values:
    return _percent(_right(confusion).sum(axis=-1), confusion.sum(axis=(-2, -1)))


def fnc_score(confusion: Confusion, space: LabelSpace) -> Values:
    """The challenge's points, as a share of the most that these pairs allow."""
    credit = space.credit()
    points = (confusion * credit).sum(axis=(-2, -1))
    return _percent(points, confusion.sum(axis=-1) @ credit.diagonal())


def per_label(confusion: Confusion) -> dict[str, Values]:
    """Each is (..., labels), and NaN where it would divide by zero."""
    right, gold, predicted = _right(confusion), confusion.sum(axis=-1), confusion.sum(axis=-2)
    return {
        "precision": _percent(right, predicted),
        "recall": _percent(right, gold),
        "f1": _percent(2 * right, gold + predicted),
    }


def macro_f1(confusion: Confusion) -> Values:
    """The mean over the labels that occur, as gold or as a prediction."""
    return np.asarray(np.nanmean(per_label(confusion)["f1"], axis=-1))


def all_metrics(confusion: Confusion, space: LabelSpace) -> dict[str, Values]:
    weighted = {"fnc_score": fnc_score(confusion, space)} if space.related_credit else {}
    return {"accuracy": accuracy(confusion), **weighted, "macro_f1": macro_f1(confusion)}


def _right(confusion: Confusion) -> npt.NDArray[Any]:
    return confusion.diagonal(axis1=-2, axis2=-1)


def _percent(part: Any, whole: Any) -> Values:
    with np.errstate(invalid="ignore"):
        quotient: Values = 100.0 * part / whole
    return quotient
