"""Progress as whole lines, which stay readable in logs and beside other jobs' output."""

import re
import sys
import time
from collections.abc import Iterable, Iterator, Sequence, Sized
from typing import TypeVar

Item = TypeVar("Item")
_SECONDS_BETWEEN_LINES = 20
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def printable(text: str) -> str:
    """With control characters spelled out, so that a user's text cannot steer the terminal."""
    return _CONTROL.sub(lambda match: f"\\x{ord(match[0]):02x}", text)


def track_chunks(items: Sequence[Item], size: int, task: str) -> Iterator[Sequence[Item]]:
    """Yield that many items at a time, and say how far the task has come."""
    return (items[start : start + size] for start in track(range(0, len(items), size), task))


def track(items: Iterable[Item], task: str) -> Iterator[Item]:
    """Yield the items, and say now and then how far the task has come."""
    started = last_said = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        now = time.monotonic()
        if now - last_said >= _SECONDS_BETWEEN_LINES:
            last_said = now
            if isinstance(items, Sized):
                left = (now - started) * (len(items) / done - 1)
                say(f"{task}: {done / len(items):.0%}, about {left:.0f} s left")
            else:
                say(f"{task}: {done:,} done")
