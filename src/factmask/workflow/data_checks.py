"""Reading a user's files while the run is planned, so that a fault stops it before any job."""

import io
from contextlib import redirect_stderr
from importlib import import_module

from factmask.datasets.catalog import CATALOG, evaluation_sets, reader_of
from factmask.sources.receipts import SAMPLE_DIR, local_path
from factmask.workflow.config import Config


def check_dataset(config: Config, name: str) -> None:
    """Downloads need no check: their checksums pin them."""
    with redirect_stderr(io.StringIO()):  # what the readers say belongs in the job's log
        if name in config.datasets:
            _check_own(config, name)
        elif config.environment.data_dir not in (None, SAMPLE_DIR):
            _check_published(config, name)


def _check_own(config: Config, name: str) -> None:
    from factmask.datasets import own, saving  # slow to import

    dataset, sets = config.datasets[name], evaluation_sets(config.splits)
    pairs, first = own.read_pairs(dataset.files, dataset.layout), next(iter(dataset.files.values()))
    needed = ["train", "dev"] if name in config.train_on else []
    needed += [sets[target][1] for target in config.evaluate_on if sets[target][0] == name]
    own.require(needed, pairs, dataset.files)
    own.label_space(pairs, dataset.layout, first)
    saving.check_ids(pairs, first)


def _check_published(config: Config, name: str) -> None:
    files = filter(None, (local_path(file, config.environment) for file in CATALOG[name].files))
    reader = import_module(reader_of(name))
    list((reader.check if hasattr(reader, "check") else reader.read)(*files))
