"""What to do with each row of a labelled file."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from factmask.datasets.pairs import Pair
from factmask.datasets.sampling import draw
from factmask.datasets.stances import SKIP
from factmask.diagnosis.cleaning.guessing import LENGTH
from factmask.diagnosis.cleaning.repeats import repeats
from factmask.diagnosis.cleaning.shortcuts import Shortcuts, find_shortcuts
from factmask.diagnosis.cleaning.weighting import weights

ADDED = {"shortcut": pl.Float64, "weight": pl.Float64, "keep": pl.Boolean, "reason": pl.String}
GIVE_AWAY, NO_LABEL = "give-away", "no label"
GIVEN_AWAY_FROM = 0.5  # of `shortcut`

_SCHEMA = {**ADDED, "fault": pl.String, "label": pl.String, "split": pl.String}
_DECIMALS = 4


@dataclass(frozen=True)
class Advice:
    rows: pl.DataFrame  # the ADDED columns, the kind of `fault`, the `label` and the `split`
    sides: list[str]  # those that tell something of the label
    guessed: float  # the share of the learnt rows whose label those sides give
    commonest: float  # the share of their commonest label


def advise(pairs: Sequence[Pair], keep_shares: bool) -> Advice:
    """A pair's id is its place, and its label is any text, or SKIP. Some `train` pair has a label.

    Only the `train` pairs are learnt from, weighted or dropped.
    """
    labelled = {row: pair for row, pair in enumerate(pairs) if pair.label != SKIP}
    train = {row: pair for row, pair in labelled.items() if pair.split == "train"}
    dropped = {row: (fault, reason) for row, fault, reason in repeats(train)}
    learnt = np.array([row in train and row not in dropped for row in labelled])
    found = find_shortcuts(list(labelled.values()), learnt)
    scores = found.scores.round(_DECIMALS).tolist()
    weighted = weights(found, learnt, keep_shares).round(_DECIMALS).tolist()

    rows = [(0.0, 0.0, False, NO_LABEL, NO_LABEL)] * len(pairs)
    for number, (row, pair) in enumerate(labelled.items()):
        score, weight, keep, fault, reason = scores[number], weighted[number], True, "", ""
        if score >= GIVEN_AWAY_FROM:
            fault, reason = GIVE_AWAY, _give_away(found, number)
            # Dropping them all would leave the exceptions, and so the opposite shortcut.
            keep = draw("keep", (pair.claim, *pair.evidence)) / 2**64 >= score
        if row in dropped:
            weight, keep, (fault, reason) = 0.0, False, dropped[row]
        if row not in train:
            weight, keep = 1.0, True
        rows[row] = score, weight, keep, reason, fault
    described = [(*row, pair.label, pair.split) for row, pair in zip(rows, pairs, strict=True)]
    right = found.probabilities.argmax(axis=1) == found.labels
    return Advice(
        pl.DataFrame(described, _SCHEMA, orient="row"),
        list(found.guesses),
        float(right[learnt].sum() / max(learnt.sum(), 1)),
        float(found.shares.max()),
    )


def _give_away(found: Shortcuts, number: int) -> str:
    side = max(found.guesses, key=lambda side: found.alone[side][number])
    cue = found.guesses[side].cue[number]
    if not cue:
        return f"{GIVE_AWAY}: the {side} as a whole"
    if cue.startswith(LENGTH):
        return f"{GIVE_AWAY}: the {side} has {cue.removeprefix(LENGTH)}"
    return f"{GIVE_AWAY} phrase in the {side}: {cue}"
