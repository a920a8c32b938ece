"""Scores on the templates."""

import numpy as np
import numpy.typing as npt

from factmask.datasets.labels import LABEL_SPACES, STANCES_OF
from factmask.diagnosis.probe.figures import Json, share
from factmask.diagnosis.probe.replies import Replies
from factmask.diagnosis.probe.templates import KINDS, MUST_FLIP, MUST_HOLD, ROLES, templates


def behaviour(replies: Replies) -> Json:
    return {kind: _scores(kind, replies) for kind in KINDS}


def overall(replies: Replies) -> Json:
    """The share of all templates that are passed."""
    passed = np.concatenate([_judged(kind, replies)[1].all(axis=1) for kind in KINDS])
    return share(passed, range(len(passed))) or {}


def _judged(kind: str, replies: Replies) -> tuple[npt.NDArray[np.str_], npt.NDArray[np.bool_]]:
    """(templates, roles): the verdicts, and whether each is right."""
    groups = templates()[kind]
    said = replies.verdicts([pair for group in groups for pair in group]).reshape(len(groups), -1)
    return said, np.isin(said, _labels_for("SUPPORTS", replies)) != (np.array(ROLES) == MUST_FLIP)


def _scores(kind: str, replies: Replies) -> Json:
    """A template is passed if the model says "supported" to just those pairs that are.

    Every label space can say that much, so scores compare across them, and a constant gets 0.
    `exact` also asks for the right other label, where the model has it.
    """
    groups, (said, is_right) = templates()[kind], _judged(kind, replies)
    roles, names = np.array(ROLES), [group[0].story for group in groups]
    wanted = _labels_for(KINDS[kind], replies)
    is_exact = np.where(roles == MUST_FLIP, np.isin(said, wanted), is_right)

    def kept(role: str) -> Json | None:
        """It counts only if the plain pair is right too."""
        hits = is_right[:, roles == role] & is_right[:, :1]
        return share(hits.ravel(), np.repeat(names, hits.shape[1]).tolist())

    faults = [
        (group[0], group[row.argmin()]) if row[0] else (group[0],)
        for group, row in zip(groups, is_right, strict=True)
        if not row.all()
    ]
    contrasts = [fault for fault in faults if len(fault) > 1]
    return {
        "passed": share(is_right.all(axis=1), names),
        "exact": share(is_exact.all(axis=1), names) if wanted else None,
        "plain": share(is_right[:, 0], names),
        MUST_FLIP: kept(MUST_FLIP),
        MUST_HOLD: kept(MUST_HOLD),
        "examples": replies.examples(contrasts or faults),
    }


def _labels_for(label: str, replies: Replies) -> list[str]:
    """The model's labels that fit one of FEVER's."""
    own = LABEL_SPACES[replies.space].labels
    return [name for name in own if set(STANCES_OF[name]) & set(STANCES_OF[label])]
