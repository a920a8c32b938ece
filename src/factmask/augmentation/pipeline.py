"""The controls in their order."""

from collections.abc import Sequence

import polars as pl

from factmask.augmentation.modules import control
from factmask.augmentation.settings import Controls
from factmask.datasets.pairs import weights_of
from factmask.masking.tokens.layers import without_lemmas
from factmask.vectors.store import Vectors


def training_views(
    given: Sequence[pl.DataFrame], controls: Controls, vectors: Vectors, seed: int
) -> list[pl.DataFrame]:
    """`label`, `weight`, `claim` and `evidence`: of the model's pairs, then of each teacher's."""
    own = pl.col("weight")
    balanced = own * own.sum().over("label") ** -controls.class_balance
    weights = given[0].with_columns(weights_of(given[0])).select(balanced / balanced.mean())
    views = [view.select("label", "claim", "evidence", weights["weight"]) for view in given]
    paddable = len(given[0])
    if controls.synthetic_pairs:  # no mask can be applied to them, so all views get the same
        made = control("synthetic_pairs").synthetic_pairs(views[0], controls, vectors, seed)
        added = made.drop("is_paddable").with_columns(weight=1.0)
        views = [pl.concat([view, added]) for view in views]
        paddable += int(made["is_paddable"].sum())  # the others come last, and keep their length
    if controls.distractors:
        draw = control("distractors").Distractors.draw
        plan = draw(views[0][:paddable], len(given[0]), controls.distractors, seed)
        views = [plan.added_to(view) for view in views]
    return [as_read(view, controls) for view in views]


def as_read(pairs: pl.DataFrame, controls: Controls) -> pl.DataFrame:
    """What a model reads of any pairs."""
    if count := controls.evidence_sentences:
        pairs = control("evidence_sentences").nearest_evidence(pairs, count)
    if not controls.layers or controls.network_reads_layers:
        return pairs
    texts = pl.col("claim", "evidence").str.replace_all("\n", " ", literal=True)
    return pairs.with_columns(without_lemmas(texts))
