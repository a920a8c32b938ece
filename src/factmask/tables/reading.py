"""The one reader of tables."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from factmask.errors import InputError
from factmask.tables.table import Row, Table, reader_module

Record = TypeVar("Record", bound=BaseModel)


def read_rows(table: Table) -> Iterator[Row]:
    """Stream the rows. There is at least one."""
    if not table.path.is_file():
        raise InputError(table.path, None, "is not a file. Check the path.")
    row = None
    for row in import_module(reader_module(table.path)).rows(table):
        yield row
    if row is None:
        raise InputError(table.path, None, "has no rows. Add some, or copy the file again.")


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
