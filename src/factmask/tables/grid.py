"""What CSV and spreadsheets share: a header, perhaps under a title, and rows of cells."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from factmask.errors import InputError
from factmask.tables.table import Row, Table, plain

ROWS_ABOVE_HEADER = 50  # at most


def is_blank(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def headings(cells: Iterable[Any]) -> list[str]:
    return ["" if cell is None else str(cell).strip() for cell in cells]


def likeness(table: Table, cells: Iterable[Any]) -> tuple[int, bool]:
    """How much a row looks like the header. The first best one is taken, or named as wrong."""
    names = headings(cells)
    return table.count_columns(names), sum(map(bool, names)) > 1


def under_header(
    table: Table, rows: Iterator[tuple[str, Sequence[Any]]], skipped: int
) -> Iterator[Row]:
    """`rows` starts with the header, which came after `skipped` rows that were not blank."""
    place, cells = next(rows)
    header = headings(cells)
    positions = table.find_columns(header, place)
    if skipped:
        table.notify(f"{table.path}: the header is {place}; skipped the {skipped} above it.")
    names = _distinct(header)
    keys = [names[position] for position in positions]
    unnamed = {name for name, heading in zip(names, header, strict=True) if not heading}
    blank = 0
    for place, cells in rows:
        if all(map(is_blank, cells)):
            blank += 1
            continue
        if not all(map(is_blank, cells[len(names) :])):
            problem = "has a value to the right of the header. Name its column, or remove it."
            raise InputError(table.path, place, problem)
        row = dict.fromkeys(names) | dict(zip(names, cells, strict=False))
        if all(row[key] == key for key in keys):
            raise InputError(table.path, place, "repeats the header. Remove it.")
        for name in unnamed:
            if is_blank(row[name]):
                del row[name]
        yield Row(place, row, keys)
    if blank:
        table.notify(f"{table.path}: skipped {blank:,} blank row{'s' * (blank > 1)}.")


def _distinct(header: list[str]) -> list[str]:
    """Unnamed and repeated columns are told apart by their position."""
    names: list[str] = []
    taken, seen = set(map(plain, header)), set()
    for position, heading in enumerate(header, 1):
        name = heading
        if not heading or heading in seen:
            name = f"{heading or 'column'}_{position}"
            while plain(name) in taken:
                name += "+"
        seen.add(heading)
        names.append(name)
    return names
