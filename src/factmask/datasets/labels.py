"""Labels. Models predict FNC's four stances, and every other label is a set of those."""

from dataclasses import dataclass

import numpy as np
import numpy.typing as npt
import polars as pl

STANCES = ("agree", "disagree", "discuss", "unrelated")

# What a pair's label says of its stance. A pair carries the finest label known for it.
STANCES_OF = {
    **{stance: (stance,) for stance in STANCES},
    "SUPPORTS": ("agree",),
    "REFUTES": ("disagree",),
    "NOT ENOUGH INFO": ("discuss", "unrelated"),
}


def stance_sets(labels: list[str] | tuple[str, ...]) -> npt.NDArray[np.bool_]:
    """(labels, stances): whether each label allows each stance."""
    rows = {label: [s in allowed for s in STANCES] for label, allowed in STANCES_OF.items()}
    return np.array([rows[label] for label in labels], dtype=np.bool_).reshape(-1, len(STANCES))


@dataclass(frozen=True)
class LabelSpace:
    labels: tuple[str, ...]
    official_metric: str
    related_credit: float = 0.0  # what FNC's score gives for telling related from unrelated

    def gold(self, pair_labels: pl.Series) -> npt.NDArray[np.int64]:
        """The index of the label that covers each pair's own."""
        covering = {
            pair_label: index
            for pair_label, stances in STANCES_OF.items()
            for index, label in enumerate(self.labels)
            if set(stances) <= set(STANCES_OF[label])
        }
        return pair_labels.replace_strict(covering, return_dtype=pl.Int64).to_numpy()

    def probabilities(self, of_stances: npt.NDArray[np.float32]) -> npt.NDArray[np.float32]:
        """(pairs, labels): each label's probability is the sum over its stances."""
        return of_stances @ stance_sets(self.labels).T.astype(np.float32)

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
}
