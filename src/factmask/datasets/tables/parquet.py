"""Parquet, a batch at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from factmask.datasets.tables.lines import open_seekable
from factmask.datasets.tables.table import Row, Table
from factmask.errors import InputError

_ROWS_PER_BATCH = 1_000


def rows(table: Table) -> Iterator[Row]:
    with _open(table.path) as file:
        names = file.schema_arrow.names
        keys = [names[position] for position in table.find_columns(names, None)]
        batches = file.iter_batches(_ROWS_PER_BATCH)
        for number, cells in enumerate((row for batch in batches for row in batch.to_pylist()), 1):
            yield Row(f"row {number}", cells, keys)


def column_types(path: Path) -> dict[str, pa.DataType]:
    with _open(path) as file:
        return {field.name: field.type for field in file.schema_arrow}


@contextmanager
def _open(path: Path) -> Iterator[pq.ParquetFile]:
    with open_seekable(path) as raw:
        try:
            yield pq.ParquetFile(raw, buffer_size=1 << 20, pre_buffer=False)
        except (pa.ArrowException, OSError) as error:
            problem = f"is not a whole Parquet file ({error}). Copy it again."
            raise InputError(path, None, problem) from None
