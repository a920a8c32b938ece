"""What the baselines answer. They learn from the file itself, by cross-validation over stories."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, cast

import numpy as np
import polars as pl

from factmask.datasets.labels import STANCES, LabelSpace
from factmask.datasets.pairs import Pair
from factmask.datasets.sampling import draw
from factmask.diagnosis.audit import TOKEN
from factmask.models import logistic
from factmask.models.claim_only import model as claim_only
from factmask.models.claim_only.settings import Settings as ClaimOnlySettings
from factmask.models.interface import Setup, Task
from factmask.models.word_overlap.model import overlap
from factmask.models.word_overlap.settings import Settings as OverlapSettings

_FOLDS = 5


def baselines(pairs: Sequence[Pair], scored: int, space: LabelSpace) -> dict[str, pl.Series]:
    """Labels for the first `scored` pairs. With a single story, only the constant has any."""
    rows = [(pair.claim, " ".join(pair.evidence), pair.label) for pair in pairs]
    frame = pl.DataFrame(rows, ["claim", "evidence", "label"], orient="row")
    frame = frame.with_columns(pl.col("claim", "evidence").str.extract_all(TOKEN).list.join(" "))
    points = space.credit()[space.gold(frame["label"][:scored])].sum(axis=0)
    chosen = {"constant": np.full(scored, points.argmax())}
    stories = sorted({pair.story for pair in pairs}, key=lambda story: draw("probe folds", story))
    if len(stories) > 1:
        fold_of = {story: number % _FOLDS for number, story in enumerate(stories)}
        folds = np.array([fold_of[pair.story] for pair in pairs])
        for name, stances in _held_out(frame, folds, scored, space).items():
            chosen[name] = space.probabilities(stances).argmax(axis=1)
    return {name: pl.Series(space.labels).gather(places) for name, places in chosen.items()}


def _held_out(frame: pl.DataFrame, folds: Any, scored: int, space: LabelSpace) -> dict[str, Any]:
    by_claim, by_overlap = np.zeros((2, scored, len(STANCES)), np.float32)
    shared, setup = overlap(frame), Setup(ClaimOnlySettings(), cast(Any, None), 0, "cpu")
    for fold in np.unique(folds[:scored]):
        train, test = np.flatnonzero(folds != fold), np.flatnonzero(folds[:scored] == fold)
        task = Task("probe", frame[train], frame[train[:1]], space, Path())  # dev chooses nothing
        weights, _ = claim_only.train(task, setup)
        by_claim[test] = claim_only.load(weights, setup).predict(frame[test])
        weights, _ = logistic.fit(task, shared[train], shared[train[:1]], OverlapSettings().penalty)
        by_overlap[test] = logistic.probabilities(weights, shared[test])
    return {"claim_only": by_claim, "word_overlap": by_overlap}
