"""Training weights under which a guess pays less."""

import numpy as np
import numpy.typing as npt

from factmask.diagnosis.cleaning.guessing import Floats
from factmask.diagnosis.cleaning.shortcuts import Shortcuts

_DISCOUNT = 0.85  # of a pair whose label is given away wholly; docs/clean.md says how it was chosen
_MOST_BOOST = 5.0  # of a rare label, or a few of its pairs would rule the training


def weights(found: Shortcuts, learnt: npt.NDArray[np.bool_], keep_shares: bool) -> Floats:
    """With a mean of 1 over the learnt pairs. Without a shortcut, all are 1.

    Each label gets the same total, since answering with the commonest is the next shortcut that a
    model would take. With `keep_shares`, each keeps the total that it had.
    """
    if not found.guesses:
        return np.ones(len(learnt))
    own = 1 - _DISCOUNT * found.scores
    totals = np.bincount(found.labels, own * learnt)
    wanted = found.shares
    if not keep_shares:
        wanted = np.minimum(wanted.max(), _MOST_BOOST * wanted)
    scales = wanted / wanted.sum() * learnt.sum() / np.where(totals > 0, totals, 1)
    return np.asarray(own * scales[found.labels])
