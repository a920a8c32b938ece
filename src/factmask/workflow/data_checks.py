"""Reading a user's files while the run is planned, so that a fault stops it before any job."""

import io
from collections.abc import Callable, Iterable
from contextlib import redirect_stderr
from importlib import import_module
from pathlib import Path

from factmask.datasets.catalog import EXTRA, evaluation_sets
from factmask.sources.receipts import SAMPLE_DIR, local_path
from factmask.workflow.config import Config


def check_dataset(config: Config, name: str) -> None:
    """Downloads need no check: their checksums pin them."""
    with redirect_stderr(io.StringIO()):  # what the readers say belongs in the job's log
        if name in config.datasets:
            _check_own(config, name)
        elif config.environment.data_dir not in (None, SAMPLE_DIR):
            _check_published(name, lambda file: local_path(file, config.environment))


def _check_own(config: Config, name: str) -> None:
    from factmask.datasets import own, saving  # slow to import

    dataset, sets = config.datasets[name], evaluation_sets(config.splits)
    pairs, first = own.read_pairs(dataset.files, dataset.layout), next(iter(dataset.files.values()))
    needed = ["train", "dev"] if name in config.train_on else []
    needed += [sets[target][1] for target in config.evaluate_on if sets[target][0] == name]
    own.require(needed, pairs, dataset.files)
    own.label_space(pairs, dataset.layout, first)
    saving.check_ids(pairs, first)


def _check_published(name: str, locate: Callable[[str], Path | None]) -> None:
    from factmask.datasets import fever_claims, fnc  # slow to import

    def found(files: Iterable[str]) -> list[Path]:
        return list(filter(None, map(locate, files)))

    if name == "fever":
        fever_claims.read_claims(*found(["fever/train.jsonl", "fever/shared_task_dev.jsonl"]))
    elif name == "fnc":
        for part in ("train", "competition_test"):
            stances, bodies = found(f"fnc/{part}_{kind}.csv" for kind in ("stances", "bodies"))
            fnc.read_pairs(stances, bodies, part)
    else:
        list(import_module(f"factmask.datasets.{name}").read(*found(EXTRA[name].files)))
