"""What the model says when the evidence cannot tell it anything."""

from collections.abc import Sequence

import numpy as np

from factmask.datasets.labels import LABEL_SPACES, STANCES_OF
from factmask.datasets.pairs import Pair
from factmask.diagnosis.probe.figures import Json, share
from factmask.diagnosis.probe.replies import Replies

DECIDED = [label for label, of in STANCES_OF.items() if of in (("agree",), ("disagree",))]

Twins = list[tuple[Pair, Pair]]  # each pair with what was made of it


def without_evidence(pairs: Sequence[Pair]) -> Twins:
    return [(pair, pair._replace(evidence=[""], label="")) for pair in pairs]


def reliance(twins: Twins, replies: Replies) -> Json:
    """`decided` verdicts support or refute. `kept` are those on the real evidence that stay."""
    stories = np.array([pair.story for pair, _ in twins], object)
    before, after = (replies.verdicts([twin[side] for twin in twins]) for side in (0, 1))
    was_decided, is_decided = np.isin(before, DECIDED), np.isin(after, DECIDED)
    labels, everyone = LABEL_SPACES[replies.space].labels, stories.tolist()
    return {
        "decided": share(is_decided, everyone),
        "kept": share((before == after)[was_decided], stories[was_decided].tolist()),
        "verdicts": {label: share(after == label, everyone) for label in labels},
        "examples": replies.examples(
            twin for twin, decided in zip(twins, is_decided, strict=True) if decided
        ),
    }


def verdicts_as_given(pairs: Sequence[Pair], replies: Replies) -> Json:
    said, stories = replies.verdicts(pairs), [pair.story for pair in pairs]
    return {label: share(said == label, stories) for label in LABEL_SPACES[replies.space].labels}
