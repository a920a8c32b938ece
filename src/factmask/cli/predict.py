"""Label the pairs in a file with `ready`, a model that you trained, or one from Hugging Face.

The output is the file's rows, with a `prediction` and each label's probability added.
Without --output they are printed as CSV.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from factmask.cli import options

_EXPLANATION = ("deciding_sentence", "deciding_words")


def add_arguments(parser: ArgumentParser) -> None:
    options.add_model(parser)
    options.add_output(parser, required=False)
    options.add_file(parser)
    parser.add_argument(
        "--labels", metavar="SPACE", help="fever, fnc, binary or supported; default: the model's"
    )
    parser.add_argument(
        "--explain",
        action="store_true",
        help="add the sentence and words that decided; asks the model up to 70 times a pair",
    )


def execute(arguments: Namespace) -> None:
    options.collect_garbage_rarely()
    options.expect_one_pipeline()

    import pyarrow as pa

    from factmask.api.inputs import RawPair, check_free
    from factmask.api.model_folder import CARD
    from factmask.api.sources import kind_of
    from factmask.cli.pair_file import PairFile, check_output, table_of
    from factmask.models.needs import HUB_PREFIX

    folder = Path(arguments.model.removeprefix(HUB_PREFIX)).expanduser()
    own = folder.glob("*.json") if arguments.model.startswith(HUB_PREFIX) else [folder / CARD]
    if arguments.output:
        check_output(arguments, *own, *([Path(arguments.vectors)] if arguments.vectors else []))
    model = options.model_of(arguments, arguments.labels)
    file = PairFile(table_of(arguments, "claim", "evidence"))
    types = dict.fromkeys(model.columns, pa.float64()) | {"prediction": pa.string()}
    types |= dict.fromkeys(_EXPLANATION * arguments.explain, pa.string())
    check_free(file.schema.names, types, arguments.file)

    def added(chunks: Iterator[list[RawPair]]) -> Iterator[Sequence[str | float | None]]:
        return map(model.cells, model.predictions(chunks))

    def explained(chunks: Iterator[list[RawPair]]) -> Iterator[Sequence[str | float | None]]:
        for pairs in chunks:
            both = zip(model.predict_pairs(pairs), model.explain_pairs(pairs), strict=True)
            for prediction, (sentence, words) in both:
                yield [*model.cells(prediction), sentence, ", ".join(words)]

    most = 20 if arguments.explain else None if kind_of(arguments.model) == "folder" else 200
    rows = (
        row.cells | dict(zip(types, cells, strict=True))
        for row, cells in file.results(
            "Predicting", explained if arguments.explain else added, most
        )
    )
    file.write(arguments.output, types, rows)
