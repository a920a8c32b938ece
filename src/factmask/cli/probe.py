"""Find out what a model's verdicts rest on: names, evidence, wording and confidence.

It writes report.html and probe.json. A file without labels gets every part that needs none.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from factmask.cli import options
from factmask.errors import InputError
from factmask.progress import say

if TYPE_CHECKING:
    from factmask.api.probing import GivenRow


def add_arguments(parser: ArgumentParser) -> None:
    options.add_model(parser)
    options.add_file(parser)
    parser.add_argument(
        "-o", "--output", type=Path, default=Path("probe"), metavar="DIR", help="default: probe"
    )
    options.add_label(parser)
    parser.add_argument("--space", metavar="SPACE", help="of the scores; default: the file's")
    parser.add_argument("--sample", type=int, metavar="N", help="probe N pairs; default: all")
    parser.add_argument(
        "--names-by", default="spacy", metavar="NAME", help="the annotator that finds the names"
    )


def execute(arguments: Namespace) -> None:
    options.collect_garbage_rarely()

    from factmask.api.inputs import environment_of
    from factmask.api.probing import OUTPUTS, Selection, probe_pairs
    from factmask.datasets.spellings import IN_A_FILE, Meanings

    data, page = (arguments.output / name for name in OUTPUTS)
    _check_folder(arguments.output, data, page, arguments.file)
    meanings, source = Meanings(arguments.labels, IN_A_FILE), str(arguments.file)
    chosen = Selection.of(_rows(arguments), meanings, source, arguments.sample, arguments.space)
    model = options.model_of(arguments)
    arguments.output.mkdir(parents=True, exist_ok=True)  # to fail before the slow work
    environment = environment_of(arguments.cache_dir, arguments.device)
    found = probe_pairs(model, chosen, arguments.names_by, environment, arguments.cores)
    found.write(arguments.output)
    print(found)
    sent = f"{found.results['pairs_sent']:,} pairs in {found.model_seconds:,.0f} s"
    say(f"The model answered {sent}. Wrote {page} and {data}.")


def _check_folder(folder: Path, data: Path, page: Path, file: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(folder, None, "is a file. Name a folder with --output.")
    if page.exists() and not data.exists():
        raise InputError(
            page, None, "is not a probe's, and would be lost. Choose another --output."
        )
    if data.exists() and file.exists() and data.samefile(file):
        raise InputError(data, None, "is also an input. Choose another --output.")


def _rows(arguments: Namespace) -> Iterator["GivenRow"]:
    from factmask.api.inputs import raw_pair
    from factmask.cli.pair_file import table_of
    from factmask.tables.reading import read_rows

    roles = ["claim", "evidence", *["label"] * _has_labels(arguments)]
    for row in read_rows(table_of(arguments, *roles)):
        claim, evidence, *label = row.values
        yield (
            row.place,
            raw_pair(claim, evidence, arguments.file, row.place),
            next(iter(label), None),
        )


def _has_labels(arguments: Namespace) -> bool:
    """A column that is named must be there."""
    from dataclasses import replace

    from factmask.cli.pair_file import table_of
    from factmask.tables.reading import read_rows

    if arguments.label != "label" or arguments.labels:
        return bool(arguments.label != "none")
    texts = replace(table_of(arguments, "claim", "evidence"), notify=lambda _: None)
    is_there = replace(texts, columns=["label"]).count_columns(list(next(read_rows(texts)).cells))
    if not is_there:
        say(f"{arguments.file} has no column `label`. For scores, name one with --label.")
    return bool(is_there)
