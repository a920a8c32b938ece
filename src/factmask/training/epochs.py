"""The loop over epochs: early stopping on dev, and a checkpoint to resume from."""

import io
import math
import time
from collections.abc import Callable
from copy import deepcopy
from typing import Any, Protocol

import numpy as np
import numpy.typing as npt
import torch

from factmask.errors import FactmaskError
from factmask.files import atomic
from factmask.models.interface import History, Task, Weights
from factmask.models.training_settings import TrainingSettings
from factmask.progress import say


class Stateful(Protocol):
    def state_dict(self) -> dict[str, Any]: ...

    def load_state_dict(self, state: dict[str, Any], /) -> object: ...


def fit(
    task: Task,
    network: torch.nn.Module,
    optimizer: Stateful,
    run_epoch: Callable[[int], float],
    predict_dev: Callable[[], npt.NDArray[np.float32]],
    settings: TrainingSettings,
) -> tuple[Weights, History]:
    """The weights of the epoch with the best dev score, or of the last, and each epoch's figures.

    From `average_from` on, an epoch offers the mean of all those epochs' weights.

    `run_epoch` must draw its randomness from the epoch's number alone. A resumed training then
    ends exactly as an undisturbed one.
    """
    epochs, patience, stop_on = settings.epochs, settings.patience, settings.stop_on
    checkpoint = task.scratch / "checkpoint.pt"
    metric = task.labels.official_metric if stop_on == "official" else stop_on
    history: History = []
    best: dict[str, Any] = {}
    mean: dict[str, Any] = {}
    stored: dict[str, Any] = {}
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location="cpu", weights_only=True)
        network.load_state_dict(state["network"])
        optimizer.load_state_dict(state["optimizer"])
        history, best, mean, stored = (state[k] for k in ("history", "best", "mean", "stored"))
        say(f"{task.name}: resuming after epoch {len(history)}")
    while len(history) < epochs and (
        _epochs_since_kept(history, settings) < patience
        or len(history) < (settings.average_from or 0)
    ):
        epoch, started = len(history) + 1, time.monotonic()
        loss = run_epoch(epoch)
        if not math.isfinite(loss):
            raise FactmaskError(f"{task.name} diverged in epoch {epoch}. Lower learning_rate.")
        state = {"network": deepcopy(network.state_dict()), "optimizer": optimizer.state_dict()}
        if settings.average_from and epoch >= settings.average_from:
            mean = _with_one_more(mean, state["network"], epoch - settings.average_from + 1)
            network.load_state_dict(mean)
        score = task.dev_score(predict_dev(), stop_on)
        history.append(task.epoch_entry(epoch, loss, score, stop_on))
        offered = {name: value.cpu().clone() for name, value in network.state_dict().items()}
        if _epochs_since_kept(history, settings) == 0:
            best = offered
        if settings.store_epochs:
            stored |= {f"{epoch}/{name}": value.clone() for name, value in offered.items()}
        network.load_state_dict(state["network"])
        buffer = io.BytesIO()  # torch's own writer would hide why a write failed
        torch.save(
            {**state, "history": history, "best": best, "mean": mean, "stored": stored}, buffer
        )
        with atomic(checkpoint) as partial:
            partial.write_bytes(buffer.getbuffer())
        say(
            f"{task.name}, epoch {epoch}/{epochs}: loss {loss:.3f}, "
            f"dev {metric} {score:.2f}, {time.monotonic() - started:.0f} s"
        )
    return {name: value.numpy() for name, value in (best | stored).items()}, history


def _with_one_more(mean: dict[str, Any], weights: dict[str, Any], count: int) -> dict[str, Any]:
    """The mean of `count` sets of weights, from that of all but the last."""
    return {
        name: value.lerp(mean[name].to(value), 1 - 1 / count)
        if mean and value.is_floating_point()
        else value
        for name, value in weights.items()
    }


def _epochs_since_kept(history: History, settings: TrainingSettings) -> int:
    scores = [entry["dev_score"] for entry in history]
    return len(scores) - 1 - scores.index(max(scores)) if scores and settings.keep == "best" else 0
