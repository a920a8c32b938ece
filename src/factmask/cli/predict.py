"""Label the pairs in a file with a trained model.

The output is the file's rows, with a `prediction` and each label's probability added.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from factmask.cli import options


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "model", type=Path, metavar="MODEL", help="such as results/models/da/fever/oa_ner/seed1"
    )
    options.add_output(parser)
    options.add_file(parser)
    parser.add_argument(
        "--labels", metavar="SPACE", help="fever, fnc, binary or supported; default: as in training"
    )
    parser.add_argument(
        "--accept-edits", action="store_true", help="the mask's code was edited, but no tag changes"
    )
    options.add_machine(parser)
    copies = parser.add_argument_group("for a model that was trained with files of your own")
    for name in ("mask", "annotator", "vectors"):
        copies.add_argument(f"--{name}", metavar="PATH", help=f"your copy of its {name}")


def execute(arguments: Namespace) -> None:
    options.collect_garbage_rarely()

    import pyarrow as pa

    from factmask.api.model import Model
    from factmask.api.model_folder import CARD
    from factmask.cli.pair_file import PairFile, check_output, table_of

    vectors = [Path(arguments.vectors)] if arguments.vectors else []
    check_output(arguments, arguments.model / CARD, *vectors)
    names = ("labels", "mask", "annotator", "vectors", "accept_edits", "device", "cache_dir")
    model = Model(arguments.model, **{name: getattr(arguments, name) for name in names})
    file = PairFile(table_of(arguments, "claim", "evidence"))
    added = model.columns
    model.check_free(file.schema.names, arguments.file)
    rows = (
        row.cells | dict(zip(added, model.cells(prediction), strict=True))
        for row, prediction in file.results("Predicting", model.predict_pairs)
    )
    types = dict.fromkeys(added, pa.float64()) | {"prediction": pa.string()}
    file.write(arguments.output, types, rows)
