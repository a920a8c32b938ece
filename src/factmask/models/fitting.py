"""The loop over epochs: early stopping on dev, and a checkpoint to resume from."""

import io
import math
import time
from collections.abc import Callable
from typing import Any, Protocol

import numpy as np
import numpy.typing as npt
import torch

from factmask.errors import FactmaskError
from factmask.files import atomic
from factmask.models.interface import History, Task, Weights
from factmask.progress import say


class Stateful(Protocol):
    def state_dict(self) -> dict[str, Any]: ...

    def load_state_dict(self, state: dict[str, Any], /) -> object: ...


class Stopping(Protocol):
    """The settings that say when to stop."""

    epochs: int
    patience: int
    stop_on: str


def fit(
    task: Task,
    network: torch.nn.Module,
    optimizer: Stateful,
    run_epoch: Callable[[int], float],
    predict_dev: Callable[[], npt.NDArray[np.float32]],
    stopping: Stopping,
) -> tuple[Weights, History]:
    """The weights of the epoch with the best dev score, and each epoch's figures.

    `run_epoch` must draw its randomness from the epoch's number alone. A resumed training then
    ends exactly as an undisturbed one.
    """
    epochs, patience, stop_on = stopping.epochs, stopping.patience, stopping.stop_on
    checkpoint = task.scratch / "checkpoint.pt"
    metric = task.labels.official_metric if stop_on == "official" else stop_on
    history: History = []
    best: dict[str, Any] = {}
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location="cpu", weights_only=True)
        network.load_state_dict(state["network"])
        optimizer.load_state_dict(state["optimizer"])
        history, best = state["history"], state["best"]
        say(f"{task.name}: resuming after epoch {len(history)}")
    while len(history) < epochs and _epochs_since_best(history) < patience:
        epoch, started = len(history) + 1, time.monotonic()
        loss = run_epoch(epoch)
        if not math.isfinite(loss):
            raise FactmaskError(f"{task.name} diverged in epoch {epoch}. Lower learning_rate.")
        score = task.dev_score(predict_dev(), stop_on)
        history.append({"epoch": epoch, "loss": loss, "dev_score": score})
        if _epochs_since_best(history) == 0:
            best = {name: value.cpu().clone() for name, value in network.state_dict().items()}
        state = {"network": network.state_dict(), "optimizer": optimizer.state_dict()}
        buffer = io.BytesIO()  # torch's own writer would hide why a write failed
        torch.save({**state, "history": history, "best": best}, buffer)
        with atomic(checkpoint) as partial:
            partial.write_bytes(buffer.getbuffer())
        say(
            f"{task.name}, epoch {epoch}/{epochs}: loss {loss:.3f}, "
            f"dev {metric} {score:.2f}, {time.monotonic() - started:.0f} s"
        )
    return {name: value.numpy() for name, value in best.items()}, history


def _epochs_since_best(history: History) -> int:
    scores = [entry["dev_score"] for entry in history]
    return len(scores) - 1 - scores.index(max(scores)) if scores else 0
