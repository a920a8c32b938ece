"""FNC's four files to pairs. The competition's test set is our test split."""

from pathlib import Path

from factmask.datasets import fnc
from factmask.datasets.saving import write_dataset
from factmask.datasets.settings import FncSettings
from factmask.environment import Environment
from factmask.sources.receipts import Receipt


def run(
    train_stances: Path,
    train_bodies: Path,
    test_stances: Path,
    test_bodies: Path,
    pairs: Path,
    texts: Path,
    settings: FncSettings,
    environment: Environment,
) -> None:
    sources = list(map(Receipt.read, (train_stances, train_bodies, test_stances, test_bodies)))
    files = [source.locate(environment) for source in sources]
    given = [
        *fnc.read_pairs(files[0], files[1], "train"),
        *fnc.read_pairs(files[2], files[3], "test"),
    ]
    write_dataset(fnc.with_dev(given, settings), pairs, texts, labels="fnc", sources=sources)
