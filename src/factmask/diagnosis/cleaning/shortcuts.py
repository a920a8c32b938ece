"""How far each label follows from its claim and its evidence, when each is read alone."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt
from scipy import stats
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression

from factmask.datasets.pairs import Pair
from factmask.datasets.stories import with_stories
from factmask.diagnosis.cleaning.guessing import Floats, Guess, Indices, guess, numbered

_CHANCE = 0.001  # that a side which tells nothing passes for one that does
# Two pairs of different folds each help to judge the other, which doubles the variance of a sum.
_FOLD_VARIANCE = 2


@dataclass(frozen=True)
class Shortcuts:
    labels: Indices
    shares: Floats  # (labels), among the learnt pairs
    probabilities: Floats  # (pairs, labels); the shares, if no side tells anything
    guesses: dict[str, Guess]  # of the sides that tell something
    alone: dict[str, Floats]  # for each of those: the own label's probability from it alone

    @property
    def of_own_label(self) -> Floats:
        return self.probabilities[np.arange(len(self.labels)), self.labels]

    @property
    def scores(self) -> Floats:
        """How far the own label's probability has risen from its share towards 1."""
        shares = self.shares[self.labels]
        return np.clip((self.of_own_label - shares) / np.maximum(1 - shares, 1e-9), 0, 1)


def find_shortcuts(pairs: Sequence[Pair], learnt: npt.NDArray[np.bool_]) -> Shortcuts:
    """The two sides' guesses are added up, so that the claim is never read against its evidence."""
    labels = numbered([pair.label for pair in pairs])
    stories = numbered([pair.story for pair in with_stories(list(pairs))])
    shares = np.bincount(labels[learnt], minlength=labels.max() + 1) / max(learnt.sum(), 1)
    sides = {
        "claim": [pair.claim for pair in pairs],
        "evidence": [" ".join(pair.evidence) for pair in pairs],
    }
    tried = {side: guess(side, texts, labels, stories, learnt) for side, texts in sides.items()}
    guesses = {
        side: found
        for side, found in tried.items()
        if _beats_chance(found.lean[learnt], labels[learnt], stories[learnt], shares)
    }
    if not guesses:
        return Shortcuts(labels, shares, np.tile(shares, (len(pairs), 1)), {}, {})
    rows = np.arange(len(pairs))
    alone = {s: _calibrated([g], labels, learnt)[rows, labels] for s, g in guesses.items()}
    return Shortcuts(labels, shares, _calibrated(guesses.values(), labels, learnt), guesses, alone)


def _calibrated(guesses: Iterable[Guess], labels: Indices, learnt: npt.NDArray[np.bool_]) -> Floats:
    """(pairs, labels): a second regression scales the guesses to what held of unseen texts."""
    leans = np.hstack([found.lean for found in guesses])
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        regression = LogisticRegression().fit(leans[learnt], labels[learnt])
    probabilities = np.zeros((len(labels), labels.max() + 1))
    probabilities[:, regression.classes_] = regression.predict_proba(leans)
    return probabilities


def _beats_chance(lean: Floats, labels: Indices, stories: Indices, shares: Floats) -> bool:
    """A one-sided t-test, over stories, of whether the guesses lean to the true labels."""
    stories = np.unique(stories, return_inverse=True)[1]
    if not stories.any():
        return False
    lean = lean - lean.mean(axis=0)
    gains = lean[np.arange(len(labels)), labels] - lean @ shares
    by_story = np.bincount(stories, gains - gains.mean())
    error = np.sqrt(_FOLD_VARIANCE * len(by_story) * by_story.var(ddof=1))
    return bool(gains.sum() > error * stats.t.isf(_CHANCE, len(by_story) - 1))
