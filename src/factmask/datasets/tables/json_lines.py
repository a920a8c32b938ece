"""JSON Lines: one object per line."""

import json
from collections.abc import Iterator
from typing import Any

from factmask.datasets.tables.lines import read_lines
from factmask.datasets.tables.table import Row, Table
from factmask.errors import InputError


def rows(table: Table) -> Iterator[Row]:
    names: list[str] | None = None
    for number, line in enumerate(read_lines(table.path), 1):
        if not line.strip():
            continue
        place = f"line {number}"
        try:
            cells = _parse(line)
        except (ValueError, RecursionError) as error:
            reason = getattr(error, "msg", None) or getattr(error, "reason", None) or error
            problem = f"broken JSON ({reason}). Each line must be one whole object."
            raise InputError(table.path, place, problem) from None
        if list(cells) != names:
            names = list(cells)
            keys = [names[position] for position in table.find_columns(names, place)]
        yield Row(place, cells, keys)


def _object(members: list[tuple[str, Any]]) -> dict[str, Any]:
    cells = dict(members)
    if len(cells) < len(members):
        raise ValueError("a key occurs twice")
    return cells


_DECODER = json.JSONDecoder(object_pairs_hook=_object)


def _parse(line: str) -> dict[str, Any]:
    cells = _DECODER.decode(line.removeprefix("\ufeff"))  # joined files each bring their mark
    if not isinstance(cells, dict):
        raise ValueError("not an object")
    if "\\ud" in line or "\\uD" in line:
        json.dumps(cells, ensure_ascii=False).encode()  # refuses half of a surrogate pair
    return cells
