"""What the model said to each pair that it was sent."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt

from factmask.datasets.labels import LABEL_SPACES
from factmask.datasets.pairs import Pair
from factmask.diagnosis.probe.figures import Json

Texts = tuple[str, tuple[str, ...]]  # a claim and its evidence
_Array = npt.NDArray[np.float32]

_EXAMPLES = 3
_LONGEST_SHOWN = 2_000  # characters


def texts_of(pair: Pair) -> Texts:
    return pair.claim, tuple(pair.evidence)


@dataclass(frozen=True)
class Replies:
    rows: dict[Texts, int]
    answers: _Array
    read: Callable[[_Array, str], _Array]  # to probabilities, in the label space of that name
    space: str  # the model's own

    def probabilities(self, pairs: Sequence[Pair], space: str | None = None) -> _Array:
        rows = [self.rows[texts_of(pair)] for pair in pairs]
        return self.read(self.answers[rows], space or self.space)

    def verdicts(self, pairs: Sequence[Pair], space: str | None = None) -> npt.NDArray[np.str_]:
        labels = np.array(LABEL_SPACES[space or self.space].labels)
        return np.asarray(labels[self.probabilities(pairs, space).argmax(axis=1)])

    def examples(self, groups: Iterable[Sequence[Pair]], space: str | None = None) -> list[Json]:
        """The shortest few, of different stories. A group is a pair, and what was made of it."""
        shortest: dict[str, Sequence[Pair]] = {}
        for group in sorted(groups, key=lambda group: sum(map(_length, group))):
            if len(shortest) < _EXAMPLES:
                shortest.setdefault(group[0].story, group)
        return [
            {"place": group[0].id, "pairs": [self._shown(pair, space) for pair in group]}
            for group in shortest.values()
        ]

    def _shown(self, pair: Pair, space: str | None) -> Json:
        labels = LABEL_SPACES[space or self.space]
        (probabilities,) = self.probabilities([pair], space)
        expected = labels.covering().get(pair.label)
        return {
            "claim": _cut(pair.claim),
            "evidence": _cut(" ".join(pair.evidence)),
            "label": pair.label or None if expected is None else labels.labels[expected],
            "verdict": labels.labels[probabilities.argmax()],
            "probability": round(100 * float(probabilities.max()), 1),
        }


def _length(pair: Pair) -> int:
    return len(pair.claim) + sum(map(len, pair.evidence))


def _cut(text: str) -> str:
    return text[:_LONGEST_SHOWN] + " …" * (len(text) > _LONGEST_SHOWN)
