"""Label spaces: the labels of a data set, as sets of the stances that models predict."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt
import polars as pl

from factmask.datasets.stances import STANCES as STANCES
from factmask.datasets.stances import STANCES_OF as STANCES_OF

_TINY = np.finfo(np.float32).tiny


def stance_sets(labels: list[str] | tuple[str, ...]) -> npt.NDArray[np.bool_]:
    """(labels, stances): whether each label allows each stance."""
    rows = {label: [s in allowed for s in STANCES] for label, allowed in STANCES_OF.items()}
    return np.array([rows[label] for label in labels], dtype=np.bool_).reshape(-1, len(STANCES))


@dataclass(frozen=True)
class LabelSpace:
    labels: tuple[str, ...]
    official_metric: str
    related_credit: float = 0.0  # what FNC's score gives for telling related from unrelated

    def covering(self) -> dict[str, int]:
        """For each label that a pair may carry, the index of the one here that covers it."""
        return {
            pair_label: index
            for pair_label, stances in STANCES_OF.items()
            for index, label in enumerate(self.labels)
            if set(stances) <= set(STANCES_OF[label])
        }

    def gold(self, pair_labels: pl.Series) -> npt.NDArray[np.int64]:
        return pair_labels.replace_strict(self.covering(), return_dtype=pl.Int64).to_numpy()

    def probabilities(self, of_stances: npt.NDArray[np.float32]) -> npt.NDArray[np.float32]:
        """(pairs, labels): each label's probability is the sum over its stances.

        A stance that no label covers is ruled out, and the rest are scaled to sum to 1.
        """
        sums = of_stances @ stance_sets(self.labels).T.astype(np.float32)
        if self.ruled_out.any():
            sums += _TINY
            sums /= sums.sum(axis=1, keepdims=True)
        return sums

    def as_stances(
        self, labels: Sequence[str], probabilities: npt.NDArray[np.float32]
    ) -> npt.NDArray[np.float32]:
        """(pairs, stances), from a model with `labels` of its own, to be read in this space.

        It cannot tell apart the stances of one label, so each label counts as the mildest of them.
        """
        ruled_out = dict(zip(STANCES, self.ruled_out, strict=True))
        chosen = [min(STANCES_OF[x], key=lambda s: (ruled_out[s], s != "discuss")) for x in labels]
        stances: npt.NDArray[np.float32] = probabilities @ stance_sets(chosen).astype(np.float32)
        # An answer that is wholly ruled out would be a tie, which support must not win.
        stances[~stances[:, ~self.ruled_out].any(axis=1), STANCES.index("disagree")] = _TINY
        return stances

    @property
    def ruled_out(self) -> npt.NDArray[np.bool_]:
        """(stances): whether no label covers it."""
        return np.asarray(~stance_sets(self.labels).any(axis=0))

    def credit(self) -> npt.NDArray[np.float64]:
        """(gold, predicted): the points that the official metric gives for an answer."""
        points = np.eye(len(self.labels))
        if self.related_credit:
            related = np.array([label != "unrelated" for label in self.labels])
            points *= related * (1 - self.related_credit)
            points += self.related_credit * (related[:, None] == related)
        return points


LABEL_SPACES = {
    "fnc": LabelSpace(STANCES, "fnc_score", related_credit=0.25),
    "fever": LabelSpace(("SUPPORTS", "REFUTES", "NOT ENOUGH INFO"), "accuracy"),
    "binary": LabelSpace(("SUPPORTS", "REFUTES"), "accuracy"),
    "supported": LabelSpace(("SUPPORTS", "NOT SUPPORTED"), "accuracy"),
}


def three_way(name: str) -> str:
    """The label space in which to score a model that cannot tell `discuss` from `unrelated`."""
    return "fever" if name == "fnc" else name
