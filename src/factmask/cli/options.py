"""Options that several commands share."""

import gc
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from factmask.api.masker import Masker
    from factmask.api.model import Model

FORMATS = "CSV, TSV, JSON Lines, Parquet or xlsx, gzipped or not"
MASKS = "a name such as lexicalized, deletion, basic_ner, oa_ner or oa_ner_ss, or a .py file"
COLUMN = "by default its usual name; a.b reaches into nested JSON or Parquet"
BODIES = "for FNC's layout: the file of texts, if it is not beside FILE"
MODELS = (
    "ready, a folder such as results/models/da/fever/oa_ner/seed1, or hf:NAME from Hugging Face"
)
_COPIES = ("mask", "annotator", "vectors")
_MACHINE = ("device", "cache_dir", "cores")  # the options of `add_machine`


def add_file(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help=FORMATS)
    for column in ("claim", "evidence"):
        parser.add_argument(f"--{column}", default=column, metavar="COLUMN", help=COLUMN)
    parser.add_argument("--sheet", metavar="NAME", help="if several of a workbook's sheets fit")
    parser.add_argument("--bodies", type=Path, metavar="FILE", help=BODIES)


def add_output(parser: ArgumentParser, *, required: bool = True) -> None:
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        required=required,
        metavar="OUT",
        help="its name sets its format",
    )


def add_annotator(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--annotator",
        default="spacy",
        metavar="NAME",
        help="spacy (the default: en_core_web_md), stanza, en_core_web_sm or _lg, or a folder",
    )
    add_machine(parser)


def add_model(parser: ArgumentParser) -> None:
    """MODEL, and the options that `model_of` reads."""
    parser.add_argument("model", metavar="MODEL", help=MODELS)
    parser.add_argument(
        "--model-labels",
        type=meanings,
        metavar="MAP",
        help="what an hf: model's labels mean, such as 0=REFUTES,1=SUPPORTS",
    )
    parser.add_argument(
        "--temperature", type=float, metavar="T", help="above 1 makes its probabilities less sure"
    )
    parser.add_argument(
        "--accept-edits", action="store_true", help="the mask's code was edited, but no tag changes"
    )
    add_machine(parser)
    copies = parser.add_argument_group("for a model that was trained with files of your own")
    for name in _COPIES:
        copies.add_argument(f"--{name}", metavar="PATH", help=f"your copy of its {name}")


def add_label(parser: ArgumentParser) -> None:
    """The column of gold labels, and what they mean."""
    parser.add_argument("--label", default="label", metavar="COLUMN", help=COLUMN)
    parser.add_argument(
        "--labels", type=meanings, default={}, metavar="MAP", help="such as 1=SUPPORTS,0=REFUTES"
    )


def add_mask_settings(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--set",
        type=_setting,
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="a setting of the mask, such as entity_types=fine",
    )


def add_machine(parser: ArgumentParser) -> None:
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu")
    parser.add_argument("--cache-dir", type=Path, metavar="DIR", help="where downloads are kept")
    parser.add_argument("--cores", type=int, metavar="N", help="default: all")


def masker_of(arguments: Namespace) -> "Masker":
    from factmask.api.masker import Masker

    return Masker(
        arguments.mask,
        annotator=arguments.annotator,
        settings=dict(arguments.set),
        **{k: getattr(arguments, k) for k in _MACHINE},
    )


def model_of(arguments: Namespace, labels: str | None = None) -> "Model":
    """`labels` names a label space."""
    from factmask.api.model import Model

    names = (*_COPIES, "model_labels", "temperature", "accept_edits", *_MACHINE)
    return Model(arguments.model, labels=labels, **{k: getattr(arguments, k) for k in names})


def meanings(text: str) -> dict[str, str]:
    entries = [entry.rpartition("=") for entry in text.split(",")]
    if not all(sign for _, sign, _ in entries):
        raise ArgumentTypeError(f"{text!r} is not a list such as 1=SUPPORTS,0=REFUTES")
    return {theirs.strip(): ours.strip() for theirs, _, ours in entries}


def collect_garbage_rarely() -> None:
    """Imports and annotation make millions of small objects, and few cycles."""
    gc.set_threshold(200_000)


def expect_one_pipeline() -> None:
    from factmask.annotation.workers import Workers

    Workers.is_only_pipeline = True


def _setting(text: str) -> tuple[str, Any]:
    import yaml

    key, has_value, value = text.partition("=")
    try:
        if has_value:
            return key, yaml.safe_load(value)
    except yaml.YAMLError:
        pass
    raise ArgumentTypeError(f"{text!r} is not KEY=VALUE, with a value in YAML")
