"""Writing rows as a table, in the format that the file's name asks for."""

import csv
import datetime
import gzip
import io
import json
import math
import re
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path
from typing import IO, Any

import pyarrow as pa
import pyarrow.parquet as pq

from factmask.errors import InputError
from factmask.files import atomic
from factmask.tables.table import ClassName, is_gzipped, suffix

Rows = Iterable[Mapping[str, Any]]

_ROWS_PER_GROUP = 2_000
_SHEET_ROWS, _SHEET_COLUMNS, _CELL_CHARACTERS = 1_048_576, 16_384, 32_767  # Excel's limits
_EXACT_IN_A_SHEET = 10**15
# Excel spells control characters _xHHHH_, and escapes the "_" of text that looks like that.
_ESCAPED_IN_A_SHEET = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
# What a spreadsheet would run. A number with a sign is left as it is.
_FORMULA = re.compile(r"(?![+-]([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][+-]?[0-9]+)?\Z)[=+\-@\t\r]")


def write_rows(path: Path, schema: pa.Schema, rows: Rows) -> None:
    """Stream the rows. An existing file survives a failure."""
    write = _WRITERS[suffix(path)]
    with atomic(path) as partial, partial.open("wb") as file:
        if not is_gzipped(path):
            write(file, path, schema, rows)
            return
        with tempfile.TemporaryFile(dir=path.parent) as unzipped:
            write(unzipped, path, schema, rows)
            unzipped.seek(0)
            with gzip.GzipFile("", "wb", 6, file, mtime=0) as zipped:
                shutil.copyfileobj(unzipped, zipped)


def _as_text(cell: Any) -> str:
    if isinstance(cell, list | dict | bool):
        return json.dumps(cell, ensure_ascii=False, default=str)
    return "" if cell is None else str(cell)


def _as_inert_text(cell: Any) -> str:
    text = _as_text(cell)
    return f" {text}" if isinstance(cell, str) and _FORMULA.match(text) else text


def _write_delimited(file: IO[bytes], path: Path, schema: pa.Schema, rows: Rows) -> None:
    buffer = io.StringIO()
    # The writer quotes only the characters of its line ending, so it is given both.
    writer = csv.writer(buffer, delimiter="\t" if suffix(path) == ".tsv" else ",")

    def write(cells: Iterable[Any]) -> None:
        writer.writerow(map(_as_inert_text, cells))
        file.write(buffer.getvalue().removesuffix("\r\n").encode() + b"\n")
        buffer.seek(0)
        buffer.truncate()

    write(names := schema.names)
    for row in rows:
        write(map(row.get, names))


def _write_json_lines(file: IO[bytes], path: Path, schema: pa.Schema, rows: Rows) -> None:
    for row in rows:
        cells = {name: None if cell != cell else cell for name, cell in row.items()}  # NaN
        file.write(json.dumps(cells, ensure_ascii=False, default=str).encode() + b"\n")


def _write_parquet(file: IO[bytes], path: Path, schema: pa.Schema, rows: Rows) -> None:
    remaining = iter(rows)
    with pq.ParquetWriter(file, schema, compression="zstd") as writer:
        while group := list(islice(remaining, _ROWS_PER_GROUP)):
            columns = [_stored([row.get(f.name) for row in group], f.type) for f in schema]
            writer.write_table(pa.Table.from_arrays(columns, schema=schema))


def _stored(cells: list[Any], kind: pa.DataType) -> pa.Array:
    if kind == pa.string():
        cells = [None if cell is None else _as_text(cell) for cell in cells]
    elif pa.types.is_integer(kind):
        cells = [cell.number if isinstance(cell, ClassName) else cell for cell in cells]
    return pa.array(cells, kind)


def _write_workbook(file: IO[bytes], path: Path, schema: pa.Schema, rows: Rows) -> None:
    from openpyxl import Workbook  # slow to import
    from openpyxl.cell import WriteOnlyCell

    if len(names := schema.names) > _SHEET_COLUMNS:
        problem = f"a sheet holds at most {_SHEET_COLUMNS:,} columns. Use another format."
        raise InputError(path, None, problem)
    book = Workbook(write_only=True)
    sheet = book.create_sheet()

    def cell_of(value: Any, number: int) -> Any:
        if _is_native_in_a_sheet(value):
            return value
        text = _ESCAPED_IN_A_SHEET.sub(lambda match: f"_x{ord(match[0]):04X}_", _as_text(value))
        if len(text) > _CELL_CHARACTERS:
            problem = f"a cell holds at most {_CELL_CHARACTERS:,} characters. Use another format."
            raise InputError(path, f"row {number}", problem)
        cell = WriteOnlyCell(sheet, text)
        cell.data_type = "s"  # or "=1+1" would be a formula
        return cell

    try:
        sheet.append([cell_of(name, 1) for name in names])
        for number, row in enumerate(rows, 2):
            if number > _SHEET_ROWS:
                problem = f"a sheet holds at most {_SHEET_ROWS:,} rows. Use another format."
                raise InputError(path, None, problem)
            sheet.append([cell_of(row.get(name), number) for name in names])
    finally:
        book.save(file)  # also closes the sheet's temporary file


def _is_native_in_a_sheet(value: Any) -> bool:
    if isinstance(value, float):
        return math.isfinite(value)
    if isinstance(value, int):
        return abs(value) < _EXACT_IN_A_SHEET
    is_time = isinstance(value, datetime.date | datetime.time)
    return value is None or (is_time and not getattr(value, "tzinfo", None))


_WRITERS = {
    ".csv": _write_delimited, ".tsv": _write_delimited, ".jsonl": _write_json_lines,
    ".parquet": _write_parquet, ".xlsx": _write_workbook,
}  # fmt: skip
