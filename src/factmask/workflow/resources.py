"""What a rule asks of a scheduler. Each retry asks for twice as much as the attempt before."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from factmask.workflow.config import Config

_MINUTES_PER_EPOCH = {"allennlp": 30, "transformer": 120}
_MINUTES_TO_PREDICT = {"transformer": 60}
_MEGABYTES = {"transformer": 8000}
_NEVER_ON_A_GPU = {"constant", "claim_only", "word_overlap"}
_CONTROL_GROUPS = Path("/sys/fs/cgroup")
_LONGEST_TRAINING = 24 * 60  # a common limit of queues; a retry resumes from the last epoch


def machine_memory() -> int:
    """The megabytes that a local run's jobs may ask for together, within any container's limit."""
    limits = [psutil.virtual_memory().total]
    with suppress(OSError):
        own = Path(Path("/proc/self/cgroup").read_text().rpartition(":")[2].strip().lstrip("/"))
        files = [Path(folder, "memory.max") for folder in (own, *own.parents)]
        for file in (*files, Path("memory/memory.limit_in_bytes")):
            with suppress(OSError, ValueError):
                limits.append(int((_CONTROL_GROUPS / file).read_text()))
    return int(0.9 * min(limits) / 1e6)


def memory(megabytes: int) -> Callable[[Any, int], int]:
    return lambda wildcards, attempt: megabytes << (attempt - 1)


minutes = memory


def training_minutes(config: Config) -> Callable[[Any, int], int]:
    def runtime(wildcards: Any, attempt: int) -> int:
        method = config.method(wildcards.method)
        needed = 5 + method.settings.get("epochs", 0) * _MINUTES_PER_EPOCH.get(method.model, 3)
        return min(minutes(needed)(wildcards, attempt), _LONGEST_TRAINING)

    return runtime


def prediction_minutes(config: Config) -> Callable[[Any, int], int]:
    def runtime(wildcards: Any, attempt: int) -> int:
        model = config.method(wildcards.method).model
        return minutes(_MINUTES_TO_PREDICT.get(model, 5))(wildcards, attempt)

    return runtime


def training_memory(config: Config) -> Callable[[Any, int], int]:
    def megabytes(wildcards: Any, attempt: int) -> int:
        method = config.method(wildcards.method)
        networks = 1 + len(method.settings.get("teachers", []))
        return memory(networks * _MEGABYTES.get(method.model, 4000))(wildcards, attempt)

    return megabytes


def model_gpus(config: Config) -> Callable[[Any], int]:
    def gpus(wildcards: Any) -> int:
        model = config.method(wildcards.method).model
        return int(config.device == "cuda" and model not in _NEVER_ON_A_GPU)

    return gpus
