"""The controls in their order."""

from dataclasses import replace

import polars as pl

from factmask.datasets.sampling import choose_share
from factmask.models.controls.modules import control
from factmask.models.controls.settings import Controls
from factmask.models.interface import Setup, Task

_FEWEST_DEV_PAIRS = 500


def subsampled(task: Task, controls: Controls) -> Task:
    """The same pairs for every method, mask and seed."""
    if not controls.subsample or controls.subsample >= len(task.train):
        return task
    share = controls.subsample / len(task.train)
    dev_share = max(share, _FEWEST_DEV_PAIRS / len(task.dev))
    train, dev = (
        sorted(choose_share("subsample", range(len(pairs)), kept))
        for pairs, kept in ((task.train, share), (task.dev, dev_share))
    )
    teachers = [pairs[train] for pairs in task.teachers]
    return replace(task, train=task.train[train], dev=task.dev[dev], teachers=teachers)


def training_views(task: Task, setup: Setup) -> list[pl.DataFrame]:
    """`label`, `weight`, `claim` and `evidence`: for the model, and then for each teacher."""
    controls: Controls = setup.settings
    weight = pl.len().over("label").cast(pl.Float64) ** -controls.class_balance
    views = [
        view.select("label", "claim", "evidence", weight=weight / weight.mean())
        for view in (task.train, *task.teachers)
    ]
    if controls.synthetic_pairs:  # no mask can be applied to them, so all views get the same
        made = control("synthetic_pairs").synthetic_pairs(views[0], setup)
        views = [pl.concat([view, made.with_columns(weight=1.0)]) for view in views]
    if controls.distractors:
        draw = control("distractors").Distractors.draw
        plan = draw(views[0], len(task.train), controls.distractors, setup.seed)
        views = [plan.added_to(view) for view in views]
    return [as_read(view, controls) for view in views]


def as_read(pairs: pl.DataFrame, controls: Controls) -> pl.DataFrame:
    """What a model reads of any pairs."""
    if count := controls.evidence_sentences:
        pairs = control("evidence_sentences").nearest_evidence(pairs, count)
    return pairs
