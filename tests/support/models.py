"""A small task that a model can learn in a second."""

import numpy as np
import polars as pl

from factmask.augmentation.pipeline import training_views
from factmask.datasets.labels import LABEL_SPACES
from factmask.models.interface import Setup, Task
from factmask.models.registry import Method
from factmask.sources.receipts import Receipt
from factmask.training import methods
from factmask.vectors.store import Vectors

CUES = {"agree": "true", "disagree": "false", "discuss": "maybe", "unrelated": "elsewhere"}
WORDS = [*CUES.values(), "person", "miscellaneous", "'s", *(f"w{n}" for n in range(60))]
SOURCE = Receipt(name="toy", sha256="0", status="unofficial")


def toy_vectors(size=24):
    matrix = 0.38 * np.random.default_rng(0).standard_normal((len(WORDS), size), np.float32)
    return Vectors(pl.Series(WORDS), matrix, SOURCE)


def toy_pairs(count, seed=0, labels=tuple(CUES)):
    """One word of the evidence gives the label away."""
    rng = np.random.default_rng(seed)

    def filler(most):
        return " ".join(f"w{n}" for n in rng.integers(40, size=rng.integers(1, most)))

    chosen = rng.choice(labels, count).tolist()
    rows = [(label, filler(5), f"{filler(9)} {CUES[label]}") for label in chosen]
    return pl.DataFrame(rows, schema=["label", "claim", "evidence"], orient="row")


def toy_task(scratch, train=None):
    train = toy_pairs(600) if train is None else train
    return Task("toy", train, toy_pairs(100, seed=1), LABEL_SPACES["fnc"], scratch)


def toy_setup(seed=1, model="decomposable_attention", **settings):
    values = {"hidden_size": 32, "epochs": 4, "learning_rate": 0.01, **settings}
    return Setup(Method(model=model, settings=values).typed_settings, toy_vectors(), seed, "cpu")


def fitted(task, setup):
    """The weights and the history of the model whose settings these are."""
    model = type(setup.settings).__module__.split(".")[-2]
    return methods.train(Method(model=model, settings={}), task, setup)


def views_of(task, setup):
    return training_views([task.train, *task.teachers], setup.settings, setup.vectors, setup.seed)
