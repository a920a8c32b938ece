"""From what the encoder makes of a pair to the probabilities of the four stances."""

import numpy as np
import numpy.typing as npt

from factmask.models.ready.parts import Parts

LOGITS = 3  # the first columns of a reading


def stances_of(
    readings: npt.NDArray[np.float32], parts: Parts, head: str = "head"
) -> npt.NDArray[np.float32]:
    """Four scores: of support, refutation and neither, and for `unrelated` against `discuss`."""
    weight = parts[f"{head}/weight"].astype(float)
    scores = readings[:, : len(weight)] @ weight + parts[f"{head}/bias"]
    odds = np.exp(scores[:, :LOGITS] - scores[:, :LOGITS].max(axis=1, keepdims=True))
    supports, refutes, neither = (odds / odds.sum(axis=1, keepdims=True)).T
    unrelated = neither * (1 + np.tanh(scores[:, LOGITS] / 2)) / 2
    return np.column_stack([supports, refutes, neither - unrelated, unrelated]).astype(np.float32)
