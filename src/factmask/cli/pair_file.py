"""A user's file of pairs: checked whole before the slow work starts, and then streamed."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import tee
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import pyarrow as pa
from tqdm import tqdm

from factmask.api.inputs import RawPair, in_chunks, raw_pair
from factmask.errors import FactmaskError, InputError
from factmask.progress import printable, say
from factmask.tables.conventions import bodies_beside
from factmask.tables.reading import read_rows
from factmask.tables.table import Row, Table, suffix
from factmask.tables.types import schema_of
from factmask.tables.writing import write_rows

Result = TypeVar("Result")
Work = Callable[[Iterator[list[RawPair]]], Iterable[Result]]  # from chunks, one for each pair


class PairFile:
    def __init__(self, table: Table) -> None:
        """The table's first two columns are the claim and the evidence."""
        self._table = replace(table, notify=lambda _: None)  # the first pass has said it all
        self.count = 0
        self.text_columns: Sequence[str] = ()  # of the pair, unless they are nested
        self.schema = schema_of(table.path, self._checked(table))

    def results(
        self, task: str, work: Work[Result], most: int | None = None
    ) -> Iterator[tuple[Row, Result]]:
        """Each row with its result. Slow work keeps the bar moving with a small `most`, which
        bounds a chunk's pairs.
        """
        rows, asked = tee(_rows(self._table))
        pause = 0.1 if sys.stderr.isatty() else 20
        results = work(in_chunks(map(self._pair, asked), lambda pair: pair, most))
        with tqdm(desc=task, total=self.count, unit=" pairs", mininterval=pause) as bar:
            for both in zip(rows, results, strict=True):
                yield both
                bar.update()

    def write(
        self,
        output: Path | None,
        types: Mapping[str, pa.DataType],
        rows: Iterator[Mapping[str, Any]],
    ) -> None:
        """`types` has the columns that were changed or added. Metadata is kept, except ours."""
        fields = {field.name: field for field in self.schema}
        fields |= {name: pa.field(name, kind) for name, kind in types.items()}
        metadata = {k: v for k, v in (self.schema.metadata or {}).items() if k != b"factmask"}
        schema = pa.schema(fields.values(), metadata)
        if output:
            write_rows(output, schema, rows)
            say(f"Wrote {self.count:,} row{'s' * (self.count > 1)} to {output}.")
        else:
            _print_as_csv(schema, rows)

    def _checked(self, table: Table) -> Iterator[Row]:
        blank = 0
        for row in _rows(table):
            claim, evidence = self._pair(row)
            blank += not (claim.strip() and any(map(str.strip, evidence)))
            self.count += 1
            self.text_columns = [
                k for n, k in enumerate(row.keys[:2]) if not (row.paths and row.paths[n])
            ]
            yield row
        if blank:
            say(f"{table.path}: the claim or the evidence is blank in {blank:,} of the rows.")

    def _pair(self, row: Row) -> RawPair:
        claim, evidence, *_ = row.values
        return raw_pair(claim, evidence, self._table.path, row.place)


def _print_as_csv(schema: pa.Schema, rows: Iterator[Mapping[str, Any]]) -> None:
    """Only once all are there, so that they do not run into the progress bar."""
    with TemporaryDirectory() as folder:
        write_rows(path := Path(folder, "rows.csv"), schema, rows)
        with path.open(encoding="utf-8", newline="\n") as lines, suppress(BrokenPipeError):
            for line in lines:
                shown = f"{printable(line[:-1])}\n" if sys.stdout.isatty() else line
                sys.stdout.buffer.write(shown.encode())
            sys.stdout.flush()


def _rows(table: Table) -> Iterator[Row]:
    """Each line of JSON Lines spells its own keys. The first line's spelling is kept."""
    keys: Sequence[str] = ()
    for row in read_rows(table):
        keys = keys or row.keys
        if row.keys != keys:
            names = dict(zip(row.keys, keys, strict=True))
            cells = {names.get(key, key): cell for key, cell in row.cells.items()}
            row = row._replace(cells=cells, keys=keys)
        yield row


def table_of(arguments: Namespace, *roles: str) -> Table:
    """The file, with the columns that the options of these names choose."""
    columns = [getattr(arguments, role) for role in roles]
    options = " and ".join(f"--{role}" for role in roles)
    if len({column.strip().casefold() for column in columns}) < len(columns):
        raise FactmaskError(f"{options} must name different columns.")
    fix = f"Name your columns with {options}."
    return Table(arguments.file, columns, arguments.sheet, fix, bodies=arguments.bodies)


def check_output(arguments: Namespace, *others: Path) -> None:
    output, bodies = arguments.output, arguments.bodies or bodies_beside(arguments.file)
    inputs = [arguments.file, *others, *filter(None, [bodies])]
    if output.is_dir():
        raise InputError(output, None, "is a folder. Name a file.")
    if output.exists() and any(path.exists() and output.samefile(path) for path in inputs):
        raise InputError(output, None, "is also an input. Choose another --output.")
    suffix(output)
