"""Find the phrases in a labelled file that give a label away.

Phrases of one or two words are ranked by their local mutual information with each label.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import TYPE_CHECKING

from factmask.cli import options
from factmask.errors import FactmaskError, InputError
from factmask.progress import printable

if TYPE_CHECKING:
    from factmask.tables.table import Row

_MAX_LABELS = 100


def add_arguments(parser: ArgumentParser) -> None:
    options.add_file(parser)
    parser.add_argument("--label", default="label", metavar="COLUMN", help="default: %(default)s")
    parser.add_argument(
        "--side", choices=["claim", "evidence"], default="claim", help="default: %(default)s"
    )
    parser.add_argument("--top", type=int, default=10, metavar="N", help="per label; default: 10")
    parser.add_argument(
        "--min-count", type=int, default=5, metavar="N", help="texts with the phrase; default: 5"
    )
    options.add_output(parser, required=False)
    parser.add_argument("--mask", metavar="NAME", help=f"audit the masked texts: {options.MASKS}")
    options.add_mask_settings(parser)
    options.add_annotator(parser)


def execute(arguments: Namespace) -> None:
    options.collect_garbage_rarely()

    import polars as pl
    from tabulate import tabulate

    from factmask.cli.pair_file import check_output
    from factmask.diagnosis.audit import TOKEN, give_aways, is_first
    from factmask.tables.writing import write_rows

    if min(arguments.top, arguments.min_count) < 1:
        raise FactmaskError("--top and --min-count must be at least 1.")
    if arguments.output:
        check_output(arguments)
    rows = pl.DataFrame(_labelled_texts(arguments), ["text", "original", "label"], orient="row")
    rows = rows.filter(is_first(rows["original"], rows["label"]))
    if not arguments.mask:
        tokens = pl.col("text").str.normalize("NFC").str.extract_all(TOKEN)
        rows = rows.with_columns(tokens.list.join(" "))
    found = give_aways(
        rows["text"],
        rows["label"],
        top=arguments.top,
        min_count=arguments.min_count,
        originals=rows["original"],
    )
    if arguments.output:
        write_rows(arguments.output, found.to_arrow().schema, found.iter_rows(named=True))
    for label, count in rows["label"].value_counts().sort("label").rows():
        share = f"{count:,} of {len(rows):,} distinct texts ({count / len(rows):.1%})"
        print(f"\n{printable(label)}: {share}")
        lines = [
            (printable(row["phrase"]), f"{row['count']:,}", f"{row['share']:.1f}%")
            for row in found.filter(label=pl.lit(label)).iter_rows(named=True)
        ]
        headers, sides = ["phrase", "texts", "with this label"], ["left", "right", "right"]
        table = lines and tabulate(lines, headers, disable_numparse=True, colalign=sides)
        print(table or f"No phrase leans to it in {arguments.min_count} texts or more.")


def _labelled_texts(arguments: Namespace) -> Iterator[tuple[str, str, str]]:
    """Labels may be anything. Spellings that differ only in case or spaces are one label."""
    from factmask.tables.cells import as_key, text_of
    from factmask.tables.table import plain

    spellings: dict[str, str] = {}
    for row, text, original in _texts(arguments):
        label = as_key(text_of(row.values[-1], arguments.file, row.place))
        if not label:
            raise InputError(arguments.file, row.place, "has no label. Add one, or remove the row.")
        yield text, original, spellings.setdefault(plain(label), label)
        if len(spellings) > _MAX_LABELS:
            problem = f"there are over {_MAX_LABELS} labels. Name their column with --label."
            raise InputError(arguments.file, row.place, problem)


def _texts(arguments: Namespace) -> Iterator[tuple["Row", str, str]]:
    from factmask.cli.pair_file import PairFile, table_of
    from factmask.tables.cells import texts_of
    from factmask.tables.reading import read_rows

    def original(cell: object, row: "Row") -> str:
        return " ".join(texts_of(cell, arguments.file, row.place))

    if not arguments.mask:
        for row in read_rows(table_of(arguments, arguments.side, "label")):
            text = original(row.values[0], row)
            yield row, text, text
        return
    masker = options.masker_of(arguments)
    file = PairFile(table_of(arguments, "claim", "evidence", "label"))
    side = ["claim", "evidence"].index(arguments.side)
    for row, masked in file.results("Masking", masker.tokens):
        yield row, " ".join(masked[side]), original(row.values[side], row)
