"""A probe's figures: in percent, each with an interval over stories."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
import numpy.typing as npt
from scipy.special import stdtrit

from factmask.evaluation.settings import StatisticsSettings

Json = dict[str, Any]
CONFIDENCE = StatisticsSettings().confidence


def figure(value: float, low: float | None, high: float | None) -> Json:
    numbers = {"value": value, "low": low, "high": high}
    # Adding 0 turns -0.0 into 0.0.
    return {key: None if x is None else round(float(x), 2) + 0 for key, x in numbers.items()}


def share(hits: npt.ArrayLike, stories: Sequence[Hashable]) -> Json | None:
    """With Wilson's interval, which has a width at 0 and 100 too. None for no pairs.

    Pairs of one story count for as many independent ones as their spread shows.
    """
    if not stories:
        return None
    values = np.asarray(hits, float)
    p, (variance, reach) = values.mean(), _spread(values, stories)
    size = min(p * (1 - p) / variance, len(values)) if variance else len(set(stories))
    slack = reach**2 / size
    half = np.sqrt(slack * p * (1 - p) + slack**2 / 4)
    low, high = (100 * (p + slack / 2 + side * half) / (1 + slack) for side in (-1, 1))
    bounds = (max(0, low), min(100, high)) if reach else (None, None)
    return figure(100 * p, *bounds) | {"count": int(values.sum()), "of": len(values)}


def mean(values: npt.ArrayLike, stories: Sequence[Hashable], least: float = -100) -> Json:
    """Of values from -1 to 1, with Student's interval."""
    points = 100 * np.asarray(values, float)
    centre, (variance, reach) = points.mean(), _spread(points, stories)
    half = reach * np.sqrt(variance)
    bounds = (max(least, centre - half), min(100, centre + half)) if reach else (None, None)
    return figure(centre, *bounds)


def _spread(values: npt.NDArray[np.float64], stories: Sequence[Hashable]) -> tuple[float, float]:
    """The variance of the mean, and how many of its roots an interval reaches; 0 for one story."""
    numbers: dict[Hashable, int] = {}
    places = [numbers.setdefault(story, len(numbers)) for story in stories]
    if (count := len(numbers)) < 2:
        return 0, 0
    sums = np.bincount(places, values - values.mean())
    variance = count / (count - 1) * (sums @ sums) / len(values) ** 2
    return round(float(variance), 15), float(stdtrit(count - 1, (1 + CONFIDENCE) / 2))
