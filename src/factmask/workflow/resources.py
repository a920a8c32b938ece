"""What a rule asks of a scheduler. Each retry asks for twice as much as the attempt before."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from factmask.workflow.config import Config

_MARGIN = 4  # a scheduler is asked for this many times the usual time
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
        usual = config.method(wildcards.method).minutes_to_train
        return min(int(5 + _MARGIN * usual) << (attempt - 1), _LONGEST_TRAINING)

    return runtime


def prediction_minutes(config: Config) -> Callable[[Any, int], int]:
    def runtime(wildcards: Any, attempt: int) -> int:
        usual = config.method(wildcards.method).needs.minutes_to_predict * len(config.evaluate_on)
        return int(5 + _MARGIN * usual) << (attempt - 1)

    return runtime


def training_memory(config: Config) -> Callable[[Any, int], int]:
    def megabytes(wildcards: Any, attempt: int) -> int:
        method = config.method(wildcards.method)
        networks = 1 + len(method.settings.get("teachers", []))
        return networks * method.needs.megabytes << (attempt - 1)

    return megabytes


def model_gpus(config: Config) -> Callable[[Any], int]:
    return lambda w: int(config.device == "cuda" and config.method(w.method).needs.gpu)
