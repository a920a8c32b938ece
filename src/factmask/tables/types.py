"""The columns of a table, and the Arrow type that holds all of each column's values."""

import datetime
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pyarrow as pa

from factmask.tables import parquet
from factmask.tables.table import Row, suffix

_TYPES = {
    frozenset({bool}): pa.bool_(),
    frozenset({int}): pa.int64(),
    frozenset({float}): pa.float64(),
    frozenset({int, float}): pa.float64(),
    frozenset({datetime.datetime}): pa.timestamp("us"),
    frozenset({list}): pa.list_(pa.string()),
}
_EXACT_AS_FLOAT = 2**53


def schema_of(path: Path, rows: Iterable[Row]) -> pa.Schema:
    """Reads all the rows. A column of mixed or nested values is text, unless it is Parquet's."""
    kinds: defaultdict[str, set[type]] = defaultdict(set)
    for row in rows:
        for name, cell in row.cells.items():
            kinds[name].add(_kind(cell))
    if suffix(path) == ".parquet":
        return parquet.read_schema(path)
    return pa.schema(
        (name, _TYPES.get(frozenset(found - {type(None)}), pa.string()))
        for name, found in kinds.items()
    )


def _kind(cell: Any) -> type:
    if isinstance(cell, list) and not all(isinstance(item, str) for item in cell):
        return str
    return str if isinstance(cell, int) and abs(cell) > _EXACT_AS_FLOAT else type(cell)
