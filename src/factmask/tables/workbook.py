"""Excel workbooks. The table is on the one sheet that has the wanted columns."""

import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

from factmask.errors import InputError
from factmask.tables import grid
from factmask.tables.lines import open_seekable
from factmask.tables.table import Row, Table, known


def rows(table: Table) -> Iterator[Row]:
    from openpyxl import load_workbook  # slow to import

    with open_seekable(table.path) as file:
        try:
            with warnings.catch_warnings(action="ignore"):  # of styles and other ornaments
                book = load_workbook(file, read_only=True, data_only=True)
            yield from _rows_of_book(table, {sheet.title: sheet for sheet in book.worksheets})
        except (zipfile.BadZipFile, KeyError, SyntaxError, ValueError) as error:
            problem = f"is not a whole xlsx workbook ({error}). Save it again, without a password."
            raise InputError(table.path, None, problem) from None


def _rows_of_book(table: Table, sheets: dict[str, Any]) -> Iterator[Row]:
    titles = [known(table.sheet, sheets, "sheet", table.path, None)] if table.sheet else sheets
    tops = {t: list(islice(_cells(sheets[t]), grid.ROWS_ABOVE_HEADER + 1)) for t in titles}
    found = {
        (title, start): grid.likeness(table, cells)
        for title, top in tops.items()
        for start, (_, cells) in enumerate(top)
        if not all(map(grid.is_blank, cells))
    }
    fitting = {title: 1 for (title, _), (count, _) in found.items() if count == len(table.columns)}
    if len(fitting) > 1:
        problem = (
            f"the sheets {', '.join(map(repr, fitting))} all have the columns. "
            "Choose one with --sheet, or with `sheet` in the config."
        )
        raise InputError(table.path, None, problem)
    if found:
        title, start = max(found, key=found.__getitem__)
        skipped = sum(not all(map(grid.is_blank, cells)) for _, cells in tops[title][:start])
        yield from grid.under_header(table, islice(_cells(sheets[title]), start, None), skipped)


def _cells(sheet: Any) -> Iterator[tuple[str, list[Any]]]:
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # some programs state a wrong size
    for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
        cells = [unescape(cell) if isinstance(cell, str) else cell for cell in row]
        yield f"row {number} of sheet {sheet.title!r}", cells
