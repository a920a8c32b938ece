"""CSV and TSV. The separator is the one under which the header names the wanted columns."""

import csv
from collections.abc import Iterator
from itertools import chain, islice

from factmask.errors import InputError
from factmask.tables import grid
from factmask.tables.lines import MAX_ROW_LENGTH, read_lines
from factmask.tables.table import Row, Table

_SEPARATORS = ",\t;|"
_LINES_IN_A_HEADER = 5  # a heading may hold line breaks

csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_LENGTH))


def rows(table: Table) -> Iterator[Row]:
    lines = read_lines(table.path)
    top = list(islice(lines, grid.ROWS_ABOVE_HEADER + 1))
    if any(map(str.strip, top)):
        start, separator = _find_header(table, top)
        skipped = sum(bool(line.strip(f'{separator}" \r\n')) for line in top[:start])
        records = _records(table, chain(top[start:], lines), start + 1, separator)
        yield from grid.under_header(table, _of_one_width(table, records, separator), skipped)


def _find_header(table: Table, top: list[str]) -> tuple[int, str]:
    found = {}
    for start in (n for n, line in enumerate(top) if line.strip()):
        for separator in _SEPARATORS:
            window = (line[:100_000] for line in top[start : start + _LINES_IN_A_HEADER])
            cells = next(csv.reader(window, delimiter=separator, skipinitialspace=True))
            found[start, separator] = grid.likeness(table, cells)
            if found[start, separator][0] == len(table.columns):
                return start, separator
    return max(found, key=found.__getitem__)


def _records(
    table: Table, lines: Iterator[str], first: int, separator: str
) -> Iterator[tuple[str, list[str]]]:
    header = next(lines)
    read: list[str] = []  # the lines of the present record

    def remembered() -> Iterator[str]:
        for line in chain([header], lines):
            read.append(line)
            yield line

    spaced = f"{separator} " in header  # as in `claim, evidence`
    reader = csv.reader(remembered(), delimiter=separator, skipinitialspace=spaced, strict=True)
    # Many programs write these without quoting, so that a text may begin with a quotation.
    may_be_unquoted, width = separator in "\t|", header.count(separator)
    while True:
        read.clear()
        start = first + reader.line_num
        try:
            cells, fault = next(reader), None
        except StopIteration:
            return
        except csv.Error as error:
            cells, fault = [], error
        are_rows = (fault or len(read) > 1) and may_be_unquoted
        are_rows = are_rows and all(x.count(separator) == width for x in read if x.strip())
        if fault and are_rows:
            for number, line in enumerate(read, start):
                yield f"line {number}", line.rstrip("\r\n").split(separator)
        elif fault or are_rows:
            cause = fault or (
                f"a quote that opens here closes on line {start + len(read) - 1}, "
                "yet each of those lines looks like a row"
            )
            problem = f"broken CSV ({cause}). Close the quote, and double any quote inside a text."
            raise InputError(table.path, f"line {start}", problem)
        else:
            yield f"line {start}", cells


def _of_one_width(
    table: Table, records: Iterator[tuple[str, list[str]]], separator: str
) -> Iterator[tuple[str, list[str]]]:
    """Rows may end in more or fewer empty fields than the header, but only if all of them do."""
    place, header = next(records)
    yield place, header
    named = max((n for n, name in enumerate(header, 1) if name.strip()), default=0)
    width = None
    for place, cells in records:
        if not all(map(grid.is_blank, cells)):
            if width is None:
                fits = len(cells) >= named and all(map(grid.is_blank, cells[len(header) :]))
                width, first = len(cells) if fits else len(header), place
            if len(cells) != width:
                norm = f"{width} columns" if width == len(header) else f"{first}, which has {width}"
                problem = (
                    f"{len(cells)} field{'s' * (len(cells) > 1)} under {norm}. Give each row every "
                    f"column, and quote a text that holds {separator!r} or a line break."
                )
                raise InputError(table.path, place, problem)
        yield place, cells
