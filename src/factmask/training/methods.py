"""Training any method."""

from importlib import import_module

from factmask.models.interface import History, Setup, Task, Weights, model_of
from factmask.models.registry import Method


def train(method: Method, task: Task, setup: Setup) -> tuple[Weights, History]:
    """A trainer is loaded by name, since the baselines need no torch."""
    model = model_of(method)
    if method.trainer is None:
        return model.train(task, setup)
    trained: tuple[Weights, History] = import_module(method.trainer).train(model, task, setup)
    return trained
