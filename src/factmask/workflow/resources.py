"""What a rule asks of a scheduler. Each retry asks for twice as much as the attempt before."""

from collections.abc import Callable
from typing import Any


def memory(megabytes: int) -> Callable[[Any, int], int]:
    return lambda wildcards, attempt: megabytes << (attempt - 1)


minutes = memory
