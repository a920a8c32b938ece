"""From what the encoder makes of a pair to the probabilities of the four stances."""

import numpy as np
import numpy.typing as npt

from factmask.models.ready.parts import Parts

LOGITS, OVERLAPS = 3, 4  # the first columns of a reading; the rest are hidden states


def stances_of(
    readings: npt.NDArray[np.float32], parts: Parts, head: str = "head"
) -> npt.NDArray[np.float32]:
    """Four scores: three for the stances of related evidence, and one for its being unrelated."""
    weight = parts[f"{head}/weight"].astype(float)
    scores = readings[:, : len(weight)] @ weight + parts[f"{head}/bias"]
    odds = np.exp(scores[:, :LOGITS] - scores[:, :LOGITS].max(axis=1, keepdims=True))
    unrelated = (1 + np.tanh(scores[:, LOGITS:] / 2)) / 2
    related = (1 - unrelated) * odds / odds.sum(axis=1, keepdims=True)
    return np.hstack([related, unrelated], dtype=np.float32)
