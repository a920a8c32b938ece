"""Parquet, a batch at a time."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from factmask.errors import InputError
from factmask.tables.lines import open_seekable
from factmask.tables.table import ClassName, Row, Table

_ROWS_PER_BATCH = 1_000


def rows(table: Table) -> Iterator[Row]:
    with _open(table.path) as file:
        names = file.schema_arrow.names
        keys = [names[position] for position in table.find_columns(names, None)]
        classes = class_names(file.schema_arrow)
        batches = file.iter_batches(_ROWS_PER_BATCH)
        for number, cells in enumerate((row for batch in batches for row in batch.to_pylist()), 1):
            for column, by_number in classes.items():
                cells[column] = by_number.get(cells[column], cells[column])
            yield Row(f"row {number}", cells, keys)


def read_schema(path: Path) -> pa.Schema:
    with _open(path) as file:
        return file.schema_arrow


def class_names(schema: pa.Schema) -> dict[str, dict[int, ClassName]]:
    """By column and number: the names of Hugging Face's `ClassLabel` features."""
    try:
        features = json.loads(schema.metadata[b"huggingface"])["info"]["features"].items()
    except (TypeError, KeyError, ValueError, AttributeError):
        return {}
    integers = {field.name for field in schema if pa.types.is_integer(field.type)}
    return {
        column: {number: _named(number, name) for number, name in enumerate(feature["names"])}
        for column, feature in features
        if column in integers and feature.get("_type") == "ClassLabel"
    }


def _named(number: int, name: str) -> ClassName:
    named = ClassName(name)
    named.number = number
    return named


@contextmanager
def _open(path: Path) -> Iterator[pq.ParquetFile]:
    with open_seekable(path) as raw:
        try:
            yield pq.ParquetFile(raw, buffer_size=1 << 20, pre_buffer=False)
        except (pa.ArrowException, OSError) as error:
            problem = f"is not a whole Parquet file ({error}). Copy it again."
            raise InputError(path, None, problem) from None
