"""The one reader of tables."""

from collections.abc import Iterator
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from factmask.errors import InputError
from factmask.tables.cells import as_key, text_of
from factmask.tables.conventions import BODY, BODY_ID, bodies_beside
from factmask.tables.table import Row, Table, plain, reader_module

Record = TypeVar("Record", bound=BaseModel)


def read_rows(table: Table) -> Iterator[Row]:
    """Stream the rows. There is at least one."""
    if not table.path.is_file():
        raise InputError(table.path, None, "is not a file. Check the path.")
    rows = import_module(reader_module(table.path)).rows(table)
    if (first := next(rows, None)) is None:
        raise InputError(table.path, None, "has no rows. Add some, or copy the file again.")
    rows = chain([first], rows)
    renamed = {
        c: key for c, key in zip(table.columns, first.keys, strict=True) if plain(c) != plain(key)
    }
    if usual := [f"{key} as the {column}" for column, key in renamed.items() if "." not in column]:
        table.notify(f"{table.path}: reading {', '.join(usual)}.")
    if len(usual) < len(renamed):
        rows = _nested(
            table, rows, [c.split(".")[1:] if c in renamed else [] for c in table.columns]
        )
    keys = list(map(plain, first.keys[:2]))  # the claim and the evidence, or one of them
    if plain(BODY_ID) in keys and plain(BODY) not in keys:
        rows = _with_bodies(table, rows, keys.index(plain(BODY_ID)))
    yield from rows


def _nested(table: Table, rows: Iterator[Row], paths: list[list[str]]) -> Iterator[Row]:
    for row in rows:
        try:
            _ = (row := row._replace(paths=paths)).values
        except KeyError as error:
            raise InputError(table.path, row.place, f"{error.args[0]}. {table.fix}") from None
        yield row


def _with_bodies(table: Table, rows: Iterator[Row], place: int) -> Iterator[Row]:
    """FNC's layout: the wanted column at `place` names each row's evidence in a second file."""
    file = table.bodies or bodies_beside(table.path)
    if file is None:
        problem = (
            f"names its evidence by {BODY_ID!r}. Name the file of those texts with --bodies, or "
            "with `bodies` in the config."
        )
        raise InputError(table.path, None, problem)
    bodies: dict[str, str] = {}
    for row in read_rows(Table(file, [BODY_ID, BODY], fix=f"It needs {BODY_ID} and {BODY}.")):
        key, body = (text_of(cell, file, row.place) for cell in row.values)
        if bodies.setdefault(as_key(key), body) != body:
            raise InputError(
                file, row.place, f"body {key} occurs twice. Give each body its own id."
            )
    for row in rows:
        key = text_of(row.values[place], table.path, row.place)
        if as_key(key) not in bodies:
            problem = f"body {key!r} is not in {file}. Use the matching file of bodies."
            raise InputError(table.path, row.place, problem)
        keys = [*row.keys[:place], BODY, *row.keys[place + 1 :]]
        yield row._replace(cells=row.cells | {BODY: bodies[as_key(key)]}, keys=keys)


def read_records(path: Path, layout: type[Record]) -> Iterator[tuple[str, Record]]:
    """Each row of a published data set, with its place, checked against the set's layout."""
    fields = list(layout.model_fields)
    fix = f"A row needs {', '.join(fields)}, as in the official file."
    for row in read_rows(Table(path, fields, fix=fix)):
        try:
            record = layout.model_validate(dict(zip(fields, row.values, strict=True)))
        except ValidationError as error:
            fault = error.errors()[0]
            problem = f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}. {fix}"
            raise InputError(path, row.place, problem) from None
        yield row.place, record
