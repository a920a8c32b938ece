"""Mask the claims and evidence in a file.

The output keeps the rows, their order and the other columns.
"""

from argparse import ArgumentParser, Namespace

from factmask.cli import options


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--mask", required=True, metavar="NAME", help=options.MASKS)
    options.add_output(parser)
    options.add_file(parser)
    options.add_mask_settings(parser)
    options.add_annotator(parser)


def execute(arguments: Namespace) -> None:
    options.collect_garbage_rarely()
    options.expect_one_pipeline()

    import pyarrow as pa

    from factmask.cli.pair_file import PairFile, check_output, table_of
    from factmask.masking.shared.tags import display

    check_output(arguments)
    masker = options.masker_of(arguments)
    file = PairFile(table_of(arguments, "claim", "evidence"))
    rows = (
        row.with_texts(map(display, masked))
        for row, masked in file.results("Masking", masker.tokens)
    )
    file.write(arguments.output, dict.fromkeys(file.text_columns, pa.string()), rows)
