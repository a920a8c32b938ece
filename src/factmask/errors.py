"""Errors that users can fix. The command line prints them without a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError


class FactmaskError(Exception):
    """A problem whose message names the cause and the fix."""


class InputError(FactmaskError):
    """A fault at one place in a file."""

    def __init__(self, file: object, place: str | None, problem: str) -> None:
        super().__init__(f"{file}, {place}: {problem}" if place else f"{file}: {problem}")
        self._parts = str(file), place, problem

    def __reduce__(self) -> tuple[object, ...]:
        """So that it can come back from a worker."""
        return type(self), self._parts


def suggest(name: str, choices: Iterable[str]) -> str:
    """The sentence that follows "unknown name": the nearest choice, or else all of them."""
    known = sorted(choices)
    if nearest := get_close_matches(name, known, n=1):
        return f"Did you mean {nearest[0]!r}?"
    return f"Choose from: {', '.join(known)}." if known else "Remove it."


def explain(error: "ValidationError", *within: str) -> str:
    """A line per fault in some settings, which stand under the keys `within`."""
    lines = []
    for fault in error.errors():
        place = ".".join(map(str, (*within, *fault["loc"])))
        problem = fault["msg"].removeprefix("Value error, ")
        if fault["type"] not in ("value_error", "missing"):
            problem += f", not {fault['input']!r}."
        lines.append(f"{place}: {problem}" if place else problem)
    return "\n".join(lines)
