"""The constant answer as the workflow sees it."""

from dataclasses import dataclass, replace

import numpy as np
import numpy.typing as npt
import polars as pl

from factmask.datasets.labels import STANCES, stance_sets
from factmask.datasets.pairs import weights_of
from factmask.models.interface import History, Setup, Task, Weights

_OTHER_STANCES = 0.01  # not zero, so that a label space without the chosen stance has an answer


@dataclass(frozen=True)
class Constant:
    answer: npt.NDArray[np.float32]  # (stances)

    def predict(self, pairs: pl.DataFrame) -> npt.NDArray[np.float32]:
        return np.tile(self.answer, (len(pairs), 1))


def train(task: Task, setup: Setup) -> tuple[Weights, History]:
    counts = weights_of(task.train)
    by_label = task.train.select("label", counts).group_by("label").mean()
    on_train = replace(task, dev=task.train, dev_weights=dict(by_label.rows()))
    best = max(
        map(_always, [setup.settings.stance] if setup.settings.stance else STANCES),
        key=lambda model: on_train.dev_score(model.predict(task.train)),
    )
    losses = -np.log(stance_sets(task.train["label"].to_list()) @ best.answer)
    loss = np.average(losses, weights=counts)
    score = task.dev_score(best.predict(task.dev))
    return {"answer": best.answer}, [task.epoch_entry(1, float(loss), score)]


def load(weights: Weights, setup: Setup) -> Constant:
    return Constant(weights["answer"])


def _always(stance: str) -> Constant:
    answer = np.full(len(STANCES), _OTHER_STANCES, np.float32)
    answer[STANCES.index(stance)] += 1 - answer.sum()
    return Constant(answer)
