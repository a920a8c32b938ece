"""Intervals and paired tests that allow for both the choice of test pairs and the seed.

Each replicate draws stories, which all runs share, and seeds, which each system draws for itself.
With a few seeds the replicates' percentiles are far too narrow. So only their standard deviation is
used, with Student's t.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import numpy.typing as npt
from scipy.sparse import csr_array
from scipy.special import stdtr, stdtrit

from factmask.datasets.sampling import draw
from factmask.evaluation.metrics import Confusion, Values

_WEIGHTS_PER_CHUNK = 2_000_000
_NEGLIGIBLE = 1e-9  # of a percentage point


def resample_confusions(
    outcomes: npt.NDArray[np.int64], stories: npt.NDArray[np.int64], labels: int, resamples: int
) -> Confusion:
    """(resamples, runs, gold, predicted), each from stories drawn with replacement.

    `outcomes` is (runs, pairs), as from `metrics.outcomes`. `stories` numbers each pair's from 0.
    """
    runs, count, size = len(outcomes), int(stories.max()) + 1, labels * labels
    places = ((outcomes + size * np.arange(runs)[:, None]).ravel(), np.tile(stories, runs))
    by_story = csr_array((np.ones(outcomes.size, np.float32), places), shape=(runs * size, count))
    rng = np.random.default_rng(0)
    chunks, step = [], max(1, _WEIGHTS_PER_CHUNK // count)
    for start in range(0, resamples, step):
        drawn = (rng.integers(count, size=count) for _ in range(min(step, resamples - start)))
        weights = [np.bincount(row, minlength=count) for row in drawn]
        chunks.append(by_story @ np.stack(weights, axis=1, dtype=np.float32))
    return np.hstack(chunks, dtype=np.float64).T.reshape(resamples, runs, labels, labels)


@dataclass(frozen=True)
class Estimate:
    """A mean over seeds, or the difference of two."""

    value: float
    replicates: Values
    stories: int
    by_seed: tuple[Values, ...]  # the scores of each system in it

    @classmethod
    def of(cls, name: str, scores: Values, resampled: Values, stories: int) -> Self:
        """`scores` is (seeds), and `resampled` (resamples, seeds). `name` fixes the draws."""
        # Drawing n - 1 of n gives the mean's variance without bias (Rao and Wu's bootstrap).
        shape = (len(resampled), max(len(scores) - 1, 1))
        drawn = np.random.default_rng(draw("seeds", name)).integers(len(scores), size=shape)
        replicates = np.take_along_axis(resampled, drawn, axis=1).mean(axis=1)
        return cls(float(scores.mean()), replicates, stories, (scores,))

    def __sub__(self, other: "Estimate") -> "Estimate":
        return Estimate(
            self.value - other.value,
            self.replicates - other.replicates,
            self.stories,
            self.by_seed + other.by_seed,
        )

    def interval(self, confidence: float) -> tuple[float, float] | tuple[None, None]:
        """With one seed it covers the choice of test pairs alone. One story gives none."""
        if self.stories < 2:
            return None, None
        reach = self._error() * float(stdtrit(self._degrees_of_freedom(), (1 + confidence) / 2))
        return self.value - reach, self.value + reach

    def p_value(self) -> float | None:
        """Two-sided, against zero. One seed or one story gives none."""
        if min([self.stories, *map(len, self.by_seed)]) < 2:
            return None
        t = abs(round(self.value, 9)) / max(self._error(), _NEGLIGIBLE)
        return float(2 * stdtr(self._degrees_of_freedom(), -t))

    def _error(self) -> float:
        return float(self.replicates.std(ddof=1))

    def _degrees_of_freedom(self) -> float:
        """Welch and Satterthwaite's. What the seeds do not explain is put down to the stories."""
        parts = [(s.var(ddof=1) / len(s), len(s) - 1) for s in self.by_seed if len(s) > 1]
        rest = self._error() ** 2 - sum(variance for variance, _ in parts)
        parts.append((max(rest, _NEGLIGIBLE**2), self.stories - 1))
        variances, degrees = np.array(parts).T
        return float(variances.sum() ** 2 / (variances**2 / degrees).sum())


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's adjusted p-values, in the same order."""
    order = np.argsort(p_values, kind="stable")
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(np.take(p_values, order) * np.arange(len(order), 0, -1))
    return list(np.minimum(adjusted, 1).tolist())
