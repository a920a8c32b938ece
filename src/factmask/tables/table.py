"""A table to read, and its rows."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import repeat
from pathlib import Path
from typing import Any, NamedTuple

from factmask.errors import InputError, suggest
from factmask.progress import say
from factmask.tables.conventions import BODY_ID, COLUMN_NAMES
from factmask.tables.nested import dig, with_text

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
    paths: Sequence[Sequence[str]] = ()  # if any is nested: for each, the fields within its cell

    @property
    def values(self) -> list[Any]:
        cells = [self.cells[key] for key in self.keys]
        return list(map(dig, cells, self.paths)) if self.paths else cells

    def with_texts(self, texts: Iterable[str]) -> dict[str, Any]:
        """The cells, with these in the place of the first wanted values."""
        cells = dict(self.cells)
        for key, path, text in zip(self.keys, self.paths or repeat(()), texts, strict=False):
            cells[key] = with_text(cells[key], path, text)
        return cells


@dataclass(frozen=True)
class Table:
    """A file, and the `columns` that are wanted of it."""

    path: Path
    columns: Sequence[str]
    sheet: str | None = None
    fix: str = "Add or rename it."  # what to do about a missing column
    notify: Callable[[str], object] = say  # is told what was skipped
    bodies: Path | None = None  # the evidence of a file in FNC's layout, if it is not beside it

    def find_columns(self, names: Sequence[str], place: str | None) -> list[int]:
        """Each wanted column's position. An exact spelling wins over a similar one."""
        positions = []
        wanted, rivals = self._spelled(names)
        if rivals:
            problem = f"has both {rivals}, so it is unclear which to read. {self.fix}"
            raise InputError(self.path, place, problem)
        for column in wanted:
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

    def count_columns(self, names: Sequence[str]) -> int:
        """How many of the wanted columns are among the names."""
        present = set(map(plain, names))
        return sum(plain(column) in present for column in self._spelled(names)[0])

    def _spelled(self, names: Sequence[str]) -> tuple[list[str], str]:
        """The columns to look for among these names, and any two that could both be meant."""
        present, asked = set(map(plain, names)), set(map(plain, self.columns))
        usual: dict[str, str] = {}
        rivals = ""
        for convention in COLUMN_NAMES:
            theirs = {role: name for role, name in convention.items() if role in self.columns}
            holds = present.isdisjoint(convention) and present >= {*map(plain, convention.values())}
            for role, name in theirs.items() if holds else ():
                is_free = plain(name) not in asked
                if is_free and usual.setdefault(role, name) != name != BODY_ID:
                    rivals = f"{usual[role]!r} and {name!r}"
        heads = {c: c.partition(".")[0] for c in self.columns if plain(c) not in present}
        found = {column: head for column, head in heads.items() if plain(head) in present} | usual
        return [found.get(column, column) for column in self.columns], rivals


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
