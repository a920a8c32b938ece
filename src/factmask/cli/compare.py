"""Find out which mask or method holds up from one of your data sets to another.

Each file is a domain. Five masks, three baselines and `robust` are trained on each and tested on
all. An option about the files is given once for all of them, or once for each in their order.
"""

import shlex
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from factmask.cli import options
from factmask.errors import FactmaskError, suggest
from factmask.progress import say

_COLUMNS = ("claim", "evidence", "label")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help=options.FORMATS)
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="DIR",
        help="for config.yaml and results/",
    )
    about_files: dict[str, dict[str, Any]] = {
        **{column: {"metavar": "COLUMN", "help": options.COLUMN} for column in _COLUMNS},
        "split": {"metavar": "COLUMN", "help": "with train, dev and test; `none` has them drawn"},
        "labels": {
            "type": options.meanings,
            "metavar": "MAP",
            "help": "such as 1=SUPPORTS,0=REFUTES",
        },
        "sheet": {"metavar": "NAME", "help": "if several of a workbook's sheets fit"},
        "bodies": {"type": _absolute, "metavar": "FILE", "help": options.BODIES},
    }
    for name, settings in about_files.items():
        parser.add_argument(f"--{name}", action="append", default=[], **settings)
    parser.add_argument("--seeds", type=int, default=3, metavar="N", help="default: 3")
    parser.add_argument(
        "--vectors", metavar="NAME", help="default: en_core_web_lg; or glove, or a file"
    )
    parser.add_argument(
        "-n", "--dry-run", action="store_true", help="check the files, write the config, and stop"
    )
    options.add_annotator(parser)


def execute(arguments: Namespace) -> None:
    from factmask.workflow import comparison

    folder = arguments.output
    values = comparison.config_for(_datasets(arguments), _chosen(arguments))
    config, text = folder / "config.yaml", folder / "results" / "report.txt"
    run = ["run", "--directory", str(folder), "--configfile", str(config), "results/report.html"]
    again = shlex.join(["factmask", *run])
    comparison.save_config(values, config, again)
    annotator, vectors = " ".join(values["annotator"].values()), values["vectors"]
    is_quick = arguments.annotator == "spacy" and not arguments.vectors
    say(
        f"Annotator: {annotator}. Vectors: {vectors}."
        + " Those are the quick preset's; --annotator and --vectors choose others." * is_quick
    )
    if not arguments.dry_run:
        before = text.exists() and text.stat().st_mtime_ns
        command = [sys.executable, "-m", "factmask", *run, "--cores", str(arguments.cores or "all")]
        if status := subprocess.call(command):
            sys.exit(status)
        if before == text.stat().st_mtime_ns:  # the workflow had nothing to do, or to print
            print(text.read_text(encoding="utf-8"))
        print(f"The report: {text.with_suffix('.html')}")
    print(f"Edit {config} if you like, and run: {again}")


def _datasets(arguments: Namespace) -> dict[str, dict[str, Any]]:
    from factmask.workflow.comparison import names_of, per_file

    files = arguments.files
    for file in files:
        if not file.is_file():
            raise FactmaskError(f"{file} is not a file. Check the path.")
    if len(set(map(_absolute, files))) < len(files):
        raise FactmaskError("A file is named twice. One file alone gives the in-domain comparison.")
    keys = (*_COLUMNS, "split", "labels", "sheet", "bodies")
    given = {key: per_file(getattr(arguments, key), files, key) for key in keys}
    datasets = {}
    for place, name in enumerate(names_of(files)):
        own = {key: values[place] for key, values in given.items() if values[place]}
        columns = {role: own.pop(role) for role in (*_COLUMNS, "split") if role in own}
        columns |= {"split": False} if columns.get("split") == "none" else {}
        datasets[name] = {"file": _absolute(files[place]), "columns": columns, **own}
    return datasets


def _chosen(arguments: Namespace) -> dict[str, Any]:
    """The workflow runs in another folder, so paths become absolute."""
    from factmask.annotation.settings import AnnotatorSettings
    from factmask.sources.manifest import MODELS

    annotator = AnnotatorSettings.named(arguments.annotator)
    chosen: dict[str, Any] = {
        "seeds": list(range(1, arguments.seeds + 1)),
        "device": arguments.device,
    }
    if arguments.annotator != "spacy":
        model = {"model": _name_or_path(annotator.model)} if annotator.model else {}
        chosen["annotator"] = {"backend": annotator.backend, **model}
    if arguments.vectors:
        if arguments.vectors not in MODELS and not Path(arguments.vectors).expanduser().exists():
            hint = suggest(
                arguments.vectors, [m for m in MODELS if m.startswith(("en_core", "glove"))]
            )
            raise FactmaskError(f"There are no vectors or file {arguments.vectors!r}. {hint}")
        chosen["vectors"] = _name_or_path(arguments.vectors)
    if arguments.cache_dir:
        chosen["cache_dir"] = _absolute(arguments.cache_dir)
    return chosen


def _name_or_path(name: str) -> str:
    return _absolute(name) if Path(name).expanduser().exists() else name


def _absolute(path: str | Path) -> str:
    return str(Path(path).expanduser().absolute())
