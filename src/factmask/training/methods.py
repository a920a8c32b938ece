"""Training any method."""

from dataclasses import replace
from importlib import import_module

import polars as pl

from factmask.datasets.labels import LABEL_SPACES
from factmask.datasets.pairs import weights_of
from factmask.errors import FactmaskError
from factmask.models.interface import History, Setup, Task, Weights, model_of
from factmask.models.registry import Method


def train(method: Method, task: Task, setup: Setup) -> tuple[Weights, History]:
    """A trainer is loaded by name, since the baselines need no torch."""
    model, task = model_of(method), _without_weightless(task)
    if name := getattr(setup.settings, "label_space", None):
        task = _mapped(task, name)
    if method.trainer is None:
        return model.train(task, setup)
    trained: tuple[Weights, History] = import_module(method.trainer).train(model, task, setup)
    return trained


def _without_weightless(task: Task) -> Task:
    """A pair of weight 0 lends a model nothing, not even its words or a synthetic pair."""
    counts = weights_of(task.train) > 0
    teachers = [view.filter(counts) for view in task.teachers]
    return replace(task, train=task.train.filter(counts), teachers=teachers)


def _mapped(task: Task, name: str) -> Task:
    """The training no longer tells apart the labels that one label of that space covers."""
    space = LABEL_SPACES[name]
    if uncovered := {*task.train["label"], *task.dev["label"]} - space.covering().keys():
        raise FactmaskError(f"{task.name}: label_space {name} lacks {min(uncovered)}. Remove it.")
    labels = pl.Series(space.labels).gather(space.gold(task.train["label"]))
    return replace(task, train=task.train.with_columns(label=labels), labels=space)
