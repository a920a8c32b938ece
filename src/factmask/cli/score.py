"""Score predictions that were made elsewhere, with intervals and paired tests.

Each column of predictions is tested against the first. Pairs that share a claim or evidence are
resampled together, if the file has those columns.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import TYPE_CHECKING

from factmask.cli import options
from factmask.errors import FactmaskError, InputError, suggest
from factmask.progress import say

if TYPE_CHECKING:
    import polars as pl

    from factmask.datasets.pairs import Pair
    from factmask.tables.table import Table

_FIX = "Name your columns with --prediction, --label, --claim, --evidence and --story."


def add_arguments(parser: ArgumentParser) -> None:
    options.add_file(parser)
    parser.add_argument(
        "--prediction",
        nargs="+",
        action="extend",
        metavar="COLUMN",
        help="of labels, one for each system; default: prediction",
    )
    options.add_label(parser)
    parser.add_argument(
        "--model-labels",
        type=options.meanings,
        metavar="MAP",
        help="what the predictions mean, if not as in --labels",
    )
    parser.add_argument("--space", metavar="SPACE", help="fever, fnc, binary or supported")
    parser.add_argument("--story", metavar="COLUMN", help="groups rows that are not independent")
    options.add_output(parser, required=False)


def execute(arguments: Namespace) -> None:
    import polars as pl

    from factmask.cli.pair_file import check_output
    from factmask.datasets.labels import LABEL_SPACES
    from factmask.datasets.stories import with_stories
    from factmask.evaluation.fixed_predictions import assess
    from factmask.reporting.assessment import as_table, as_text
    from factmask.tables.writing import write_rows

    if arguments.output:
        check_output(arguments)
    systems = arguments.prediction or ["prediction"]
    if not (rows := list(_rows(arguments, systems))):
        raise InputError(arguments.file, None, "has only rows to skip. Check --labels.")
    pairs = with_stories([pair for pair, _ in rows])
    gold, stories = pl.Series([p.label for p in pairs]), pl.Series([p.story for p in pairs])
    predicted = pl.DataFrame([answers for _, answers in rows], systems, orient="row").to_dict()
    name = _space(arguments.space, gold, pl.concat(predicted.values()))
    scores, tests = assess(gold, predicted, stories, LABEL_SPACES[name])
    if arguments.output:
        table = as_table(scores, tests)
        write_rows(arguments.output, table.to_arrow().schema, table.iter_rows(named=True))
    print(as_text(scores, tests, stories, LABEL_SPACES[name].labels))


def _rows(arguments: Namespace, systems: list[str]) -> Iterator[tuple["Pair", list[str]]]:
    """Each pair with its predictions."""
    from factmask.datasets.pairs import Pair
    from factmask.datasets.spellings import IN_A_FILE, Meanings
    from factmask.datasets.stances import SKIP
    from factmask.tables.cells import as_key, text_of, texts_of
    from factmask.tables.reading import read_rows

    file, skipped = arguments.file, 0
    labels = Meanings(arguments.labels, IN_A_FILE)
    answers = Meanings(
        arguments.model_labels or arguments.labels, "with --model-labels 'VALUE=LABEL'"
    )
    roles, table = _table(arguments, systems)
    for number, row in enumerate(read_rows(table)):
        cells = dict(zip(roles, values := row.values, strict=False))
        label = labels.of(cells["label"], file, row.place)
        given = zip(systems, values[len(roles) :], strict=True) if label != SKIP else ()
        predictions = [answers.of(cell, file, f"{row.place}, column {k}") for k, cell in given]
        if SKIP in (label, *predictions):
            skipped += 1
            continue
        claim, story = (text_of(cells.get(k), file, row.place) for k in ("claim", "story"))
        evidence = texts_of(cells.get("evidence"), file, row.place)
        story = as_key(story) and f"story {as_key(story)}"  # unlike any row's number
        yield Pair(str(number), "test", story, label, claim, evidence), predictions
    if skipped:
        say(f"{file}: skipped {skipped:,} rows, for all systems, that have a label to `{SKIP}`.")


def _table(arguments: Namespace, systems: list[str]) -> tuple[list[str], "Table"]:
    """The roles of the columns before the predictions. Texts that are not named may be absent."""
    from dataclasses import replace

    from factmask.tables.reading import read_rows
    from factmask.tables.table import Table, plain

    if len(set(map(plain, [arguments.label, *systems]))) <= len(systems):
        raise FactmaskError("--label and --prediction must name different columns, each once.")
    named = {role for role in ("claim", "evidence") if getattr(arguments, role) != role}
    choices = (
        [["story"]] if arguments.story else [["claim", "evidence"], ["claim"], ["evidence"], []]
    )
    *optional, last = [[*c, "label"] for c in choices if arguments.story or named <= set(c)]

    def table(roles: list[str]) -> Table:
        columns = [*(getattr(arguments, role) for role in roles), *systems]
        return Table(arguments.file, columns, arguments.sheet, _FIX, bodies=arguments.bodies)

    for roles in optional:
        try:
            next(read_rows(replace(table(roles), notify=lambda _: None)))
        except InputError:
            continue
        return roles, table(roles)
    return last, table(last)


def _space(chosen: str | None, gold: "pl.Series", predicted: "pl.Series") -> str:
    """That of the gold labels, or the next coarser one that covers the predictions too."""
    from factmask.datasets.labels import LABEL_SPACES
    from factmask.datasets.spellings import space_of

    if chosen and chosen not in LABEL_SPACES:
        raise FactmaskError(f"Unknown label space {chosen!r}. {suggest(chosen, LABEL_SPACES)}")
    own, labels = space_of(gold.unique()) or "supported", sorted({*gold, *predicted})
    if not (name := space_of(labels, [chosen] if chosen else [own, "fever", "supported"])):
        raise FactmaskError(f"{', '.join(labels)} do not all fit --space {chosen}. Leave it out.")
    if name != own and not chosen:
        say(f"The predictions do not fit the label space {own}, so all are scored in {name}.")
    return name
