"""The whole probe: which pairs it sends, and what it makes of the replies."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from factmask.datasets.labels import LABEL_SPACES
from factmask.datasets.mismatching import with_other_evidence
from factmask.datasets.pairs import Pair
from factmask.datasets.spellings import space_of
from factmask.diagnosis.probe import evidence, names
from factmask.diagnosis.probe.behaviour import behaviour
from factmask.diagnosis.probe.figures import CONFIDENCE, Json
from factmask.diagnosis.probe.replies import Replies
from factmask.diagnosis.probe.scores import MODEL, calibration, scores

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Questions:
    """A user's pairs, and what is made of them."""

    pairs: Sequence[Pair]
    renamings: Sequence[dict[str, Pair]]  # of each pair
    changed_evidence: dict[str, evidence.Twins]

    @classmethod
    def of(cls, pairs: Sequence[Pair], renamings: Sequence[dict[str, Pair]]) -> "Questions":
        removed, swapped = evidence.without_evidence(pairs), with_other_evidence(pairs)
        return cls(pairs, renamings, {"removed": removed, "swapped": swapped})

    def all_pairs(self) -> list[Pair]:
        return [
            *self.pairs,
            *(pair for changed in self.renamings for pair in changed.values()),
            *(pair for twins in self.changed_evidence.values() for _, pair in twins),
        ]


def space_for_scores(labels: set[str], replies: Replies) -> str:
    """That of the file's labels, or a coarser one where the model cannot tell them apart."""
    own = space_of(labels) or "supported"
    if replies.space == "supported":
        return "supported"
    is_coarser = own == "fnc" and replies.space == "fever"
    # A bare NOT ENOUGH INFO leaves nothing by which to choose between the other two.
    abstains = own == "binary" and replies.space != "binary" and _gives_labels_alone(replies)
    return "fever" if is_coarser or abstains else own


def results(asked: Questions, others: Sequence[Pair], replies: Replies, space: str | None) -> Json:
    """`space` is that of the scores, or None without labels. Baselines learn from `others` too."""
    pairs = asked.pairs
    scored = scores(pairs, others, replies, space) if space else None
    has_probabilities = not _gives_labels_alone(replies)
    calibrated = calibration(pairs, replies, space) if space and has_probabilities else None
    renamed, kinds = names.flips(pairs, asked.renamings, replies, space), behaviour(replies)
    flips = renamed[names.ALL]["flips"]
    return {
        "format_version": FORMAT_VERSION,
        "accuracy": scored and scored[MODEL]["accuracy"]["value"],
        "macro_f1": scored and scored[MODEL]["macro_f1"]["value"],
        "ece": calibrated and calibrated["error"]["value"],
        "rename_flip_rate": flips and flips["value"],
        "behaviour": {kind: found["passed"]["value"] for kind, found in kinds.items()},
        "pairs": len(pairs),
        "stories": len({pair.story for pair in pairs}),
        "pairs_sent": len(replies.rows),
        "baseline_pairs": len(pairs) + len(others) if space else None,
        "confidence": CONFIDENCE,
        "model_labels": list(LABEL_SPACES[replies.space].labels),
        "scored_labels": space and list(LABEL_SPACES[space].labels),
        "official_metric": space and LABEL_SPACES[space].official_metric,
        "scores": scored,
        "renaming": renamed,
        "evidence": {
            "given": {"verdicts": evidence.verdicts_as_given(pairs, replies)},
            **{k: evidence.reliance(v, replies) for k, v in asked.changed_evidence.items()},
        },
        "behaviour_details": kinds,
        "calibration": calibrated,
    }


def _gives_labels_alone(replies: Replies) -> bool:
    return bool(np.isin(replies.answers, (0, 1)).all())
