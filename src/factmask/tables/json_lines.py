"""JSON: one object per line, or one array of objects."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from factmask.errors import InputError
from factmask.tables.lines import first_character, read_lines
from factmask.tables.table import Row, Table


def rows(table: Table) -> Iterator[Row]:
    names: list[str] | None = None
    is_array = first_character(table.path) == b"["
    for place, cells in _items(table.path) if is_array else _lines(table.path):
        if not isinstance(cells, dict):
            problem = "is not an object. Write each row as one, with the columns as its keys."
            raise InputError(table.path, place, problem)
        if list(cells) != names:
            names = list(cells)
            keys = [names[position] for position in table.find_columns(names, place)]
        yield Row(place, cells, keys)


def _lines(path: Path) -> Iterator[tuple[str, Any]]:
    for number, line in enumerate(read_lines(path), 1):
        if line.strip():
            text = line.removeprefix("\ufeff").rstrip()  # joined files each bring their mark
            yield f"line {number}", _parse(text, path, number)


def _items(path: Path) -> Iterator[tuple[str, Any]]:
    items = _parse("".join(read_lines(path, limited=False)), path, 1)
    return ((f"item {number}", item) for number, item in enumerate(items, 1))


def _object(members: list[tuple[str, Any]]) -> dict[str, Any]:
    cells = dict(members)
    if len(cells) < len(members):
        raise ValueError("a key occurs twice")
    return cells


_DECODER = json.JSONDecoder(object_pairs_hook=_object)


def _parse(text: str, path: Path, first_line: int) -> Any:
    try:
        value = _DECODER.decode(text)
        if "\\ud" in text or "\\uD" in text:
            json.dumps(value, ensure_ascii=False).encode()  # refuses half of a surrogate pair
    except (ValueError, RecursionError) as error:
        reason = getattr(error, "msg", None) or getattr(error, "reason", None) or error
        problem = f"broken JSON ({reason}). Write one object per line, or one array of objects."
        line = first_line + getattr(error, "lineno", 1) - 1
        raise InputError(path, f"line {line}", problem) from None
    return value
