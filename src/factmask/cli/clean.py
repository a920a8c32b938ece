"""Find the rows of a labelled file that teach a model shortcuts, and weigh them down.

The output is the file's rows, with `shortcut` (0 to 1), `weight`, `keep` and `reason` added.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING

from factmask.cli import options

if TYPE_CHECKING:
    from factmask.api.cleaning import RowToClean
    from factmask.cli.pair_file import PairFile


def add_arguments(parser: ArgumentParser) -> None:
    options.add_output(parser)
    options.add_file(parser)
    options.add_label(parser)
    parser.add_argument("--story", metavar="COLUMN", help="rows with one value stay in one fold")
    parser.add_argument(
        "--split",
        metavar="COLUMN",
        help="its dev and test rows are only scored; default: `split`, if any; `none` ignores it",
    )
    parser.add_argument(
        "--keep-shares", action="store_true", help="do not let the weights even out the labels"
    )
    parser.add_argument("--prefix", default="", metavar="TEXT", help="for the added columns' names")


def execute(arguments: Namespace) -> None:
    options.collect_garbage_rarely()

    from factmask.api.cleaning import added_columns, advice_on
    from factmask.cli.pair_file import PairFile, check_output, table_of
    from factmask.reporting.cleaning import summary

    check_output(arguments)
    named = ["story"] * bool(arguments.story) + ["split"] * (arguments.split not in (None, "none"))
    file = PairFile(table_of(arguments, "claim", "evidence", "label", *named))
    names = added_columns(file.schema.names, arguments.prefix, arguments.file)
    rows = _rows(file, named, arguments)
    advice = advice_on(rows, arguments.labels, arguments.keep_shares, arguments.file)
    added = advice.rows.select(**{name: column for column, name in names.items()})
    both = zip(
        file.results("Writing", chain.from_iterable), added.iter_rows(named=True), strict=True
    )
    types = {field.name: field.type for field in added.schema.to_arrow()}
    file.write(arguments.output, types, (row.cells | cells for (row, _), cells in both))
    print(summary(advice, names, arguments.keep_shares))


def _rows(file: "PairFile", named: list[str], arguments: Namespace) -> Iterator["RowToClean"]:
    from factmask.api.cleaning import RowToClean
    from factmask.datasets.own import split_column

    usual = None if arguments.split else split_column(file.schema.names)
    for row, texts in file.results("Reading", chain.from_iterable):
        label, *others = row.values[2:]
        cells = dict(zip(named, others, strict=True))
        split = row.cells.get(usual) if usual else cells.get("split")
        yield RowToClean(row.place, texts, label, cells.get("story"), split)
