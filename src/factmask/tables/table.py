"""A table to read, and its rows."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from factmask.errors import InputError, suggest
from factmask.progress import say

_SUFFIXES = {
    ".csv": ".csv", ".tsv": ".tsv", ".tab": ".tsv", ".txt": ".tsv", ".jsonl": ".jsonl",
    ".ndjson": ".jsonl", ".json": ".jsonl", ".parquet": ".parquet", ".xlsx": ".xlsx",
}  # fmt: skip
_READERS = {
    ".csv": "delimited", ".tsv": "delimited", ".jsonl": "json_lines", ".parquet": "parquet",
    ".xlsx": "workbook",
}  # fmt: skip
_NAMES_IN_A_MESSAGE = 12


class ClassName(str):
    """The name of a class that a file stores as a `number`."""

    number: int


class Row(NamedTuple):
    place: str  # for messages, such as "line 7"
    cells: dict[str, Any]  # all of them, by column
    keys: Sequence[str]  # the wanted columns, as the file spells them

    @property
    def values(self) -> list[Any]:
        return [self.cells[key] for key in self.keys]


@dataclass(frozen=True)
class Table:
    """A file, and the `columns` that are wanted of it."""

    path: Path
    columns: Sequence[str]
    sheet: str | None = None
    fix: str = "Add or rename it."  # what to do about a missing column
    notify: Callable[[str], object] = say  # is told what was skipped

    def find_columns(self, names: Sequence[str], place: str | None) -> list[int]:
        """Each wanted column's position. An exact spelling wins over a similar one."""
        positions = []
        for column in self.columns:
            found = [n for n, name in enumerate(names) if name == column] or [
                n for n, name in enumerate(names) if plain(name) == plain(column)
            ]
            if len(found) > 1:
                problem = f"{len(found)} columns are named {column!r}. Rename all but one."
                raise InputError(self.path, place, problem)
            if not found:
                listed = ", ".join(repr(name[:40]) for name in names[:_NAMES_IN_A_MESSAGE])
                listed += ", …" * (len(names) > _NAMES_IN_A_MESSAGE)
                problem = f"no column {column!r} among {listed or 'none'}. {self.fix}"
                raise InputError(self.path, place, problem)
            positions += found
        return positions

    def count_columns(self, names: Iterable[str]) -> int:
        """How many of the wanted columns are among the names."""
        present = set(map(plain, names))
        return sum(plain(column) in present for column in self.columns)


def is_gzipped(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def suffix(path: Path) -> str:
    """The usual suffix of the file's format."""
    found = (path.with_suffix("") if is_gzipped(path) else path).suffix.lower()
    if found not in _SUFFIXES:
        problem = "has an unknown format. Use .csv, .tsv, .jsonl, .parquet or .xlsx, also with .gz."
        raise InputError(path, None, problem)
    return _SUFFIXES[found]


def reader_module(path: str | Path) -> str:
    """It is loaded by name, so that only the steps which use it have it in their fingerprint."""
    return f"factmask.tables.{_READERS[suffix(Path(path))]}"


@lru_cache(maxsize=1024)
def plain(name: str) -> str:
    """A name without what typing varies: letter case, spaces, underscores and invisible marks."""
    letters = unicodedata.normalize("NFKC", name).casefold().replace("_", " ")
    return "".join(c for c in letters if not c.isspace() and unicodedata.category(c) != "Cf")


def known(value: str, choices: Iterable[str], what: str, path: Path, place: str | None) -> str:
    """The choice that the value spells, such as a label."""
    for choice in choices:
        if plain(value) == plain(choice):
            return choice
    raise InputError(path, place, f"unknown {what} {value[:80]!r}. {suggest(value[:80], choices)}")
