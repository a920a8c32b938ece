"""The controls in their order."""

from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module
from random import Random

import polars as pl

from factmask.datasets.sampling import choose_share
from factmask.models.controls.distractors import with_distractors
from factmask.models.controls.sentences import nearest_evidence, sentences_of
from factmask.models.controls.settings import Controls
from factmask.models.interface import Setup, Task
from factmask.models.registry import SYNTHETIC_MODULE


def subsampled(task: Task, controls: Controls) -> Task:
    """The same pairs for every method, mask and seed."""
    if not controls.subsample or controls.subsample >= len(task.train):
        return task
    share = controls.subsample / len(task.train)
    train, dev = (
        sorted(choose_share("subsample", range(len(pairs)), share)) or [0]
        for pairs in (task.train, task.dev)
    )
    teachers = [pairs[train] for pairs in task.teachers]
    return replace(task, train=task.train[train], dev=task.dev[dev], teachers=teachers)


def training_views(task: Task, setup: Setup) -> Iterator[pl.DataFrame]:
    """`label`, `weight`, `claim` and `evidence`: for the model, and then for each teacher."""
    controls: Controls = setup.settings
    weight = pl.len().over("label").cast(pl.Float64) ** -controls.class_balance
    for number, view in enumerate([task.train, *task.teachers]):
        pairs = view.select("label", "claim", "evidence", weight=weight / weight.mean())
        if controls.synthetic_pairs or controls.distractors:
            sentences = sentences_of(pairs["evidence"].unique(maintain_order=True))
        if controls.synthetic_pairs:
            if number == 0:  # no mask can be applied to them, so the teachers get them as they are
                made = import_module(SYNTHETIC_MODULE).synthetic_pairs(pairs, sentences, setup)
            pairs = pl.concat([pairs, made.with_columns(weight=1.0)])
        if controls.distractors:
            random = Random(f"distractors {setup.seed}")
            pairs = with_distractors(pairs, sentences["sentence"], controls.distractors, random)
        yield as_read(pairs, controls)


def as_read(pairs: pl.DataFrame, controls: Controls) -> pl.DataFrame:
    """What a model reads of any pairs."""
    count = controls.evidence_sentences
    return nearest_evidence(pairs, count) if count else pairs
