"""Rows of CSV and JSON Lines files, each with its place for error messages."""

import csv
import gzip
import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from factmask.errors import InputError, suggest

_UNDECODABLE = re.compile("[\udc80-\udcff]")

csv.field_size_limit(sys.maxsize)  # `pairs.checked_text` sets the limit


def csv_rows(path: Path, columns: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """Each row's place, and its values in the given columns."""
    reader = csv.reader(_lines(path), strict=True)
    first_line = 1
    try:
        header = [name.strip().casefold() for name in next(reader, [])]
        for column in columns:
            if column.casefold() not in header:
                problem = f"no column {column!r}. The header must name {', '.join(columns)}."
                raise InputError(path, "line 1", problem)
        positions = [header.index(column.casefold()) for column in columns]
        first_line = reader.line_num + 1
        for row in reader:
            place, first_line = f"line {first_line}", reader.line_num + 1
            if not any(field.strip() for field in row):
                continue
            if len(row) != len(header):
                problem = f"{len(row)} fields under {len(header)} columns. Quote text with commas."
                raise InputError(path, place, problem)
            yield place, [row[position] for position in positions]
    except csv.Error as error:
        problem = f"broken CSV ({error}). Close the quote, and double any quote inside a text."
        raise InputError(path, f"line {first_line}", problem) from None


def json_rows(path: Path) -> Iterator[tuple[str, Any]]:
    """Each row's place and value."""
    for number, line in enumerate(_lines(path), 1):
        if line.strip():
            try:
                yield f"line {number}", json.loads(line)
            except json.JSONDecodeError as error:
                problem = f"broken JSON ({error.msg}). Each line must be one whole object."
                raise InputError(path, f"line {number}", problem) from None


def known_label(value: str, labels: Iterable[str], path: Path, place: str) -> str:
    """The label as the data set spells it, whatever the value's letter case and spaces."""
    for label in labels:
        if value.strip().casefold() == label.casefold():
            return label
    raise InputError(path, place, f"unknown label {value!r}. {suggest(value, labels)}")


def _lines(path: Path) -> Iterator[str]:
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt", encoding="utf-8-sig", errors="surrogateescape", newline="") as file:
        for number, line in enumerate(file, 1):
            if not line.isascii() and (stray := _UNDECODABLE.search(line)):
                problem = f"byte {ord(stray[0]) & 0xFF:#x} is not UTF-8. Save the file as UTF-8."
                raise InputError(path, f"line {number}", problem)
            yield line
