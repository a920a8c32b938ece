"""FEVER's claims and dump to pairs. The shared task's dev set is our test split."""

from pathlib import Path

from factmask.datasets.fever import build_pairs
from factmask.datasets.fever_claims import read_claims
from factmask.datasets.retrieval import RETRIEVED
from factmask.datasets.saving import write_dataset
from factmask.datasets.settings import FeverSettings
from factmask.environment import Environment
from factmask.sources.receipts import Receipt


def run(
    train: Path,
    test: Path,
    dump: Path,
    retrieved: list[Path],
    pairs: Path,
    texts: Path,
    settings: FeverSettings,
    environment: Environment,
) -> None:
    sources = list(map(Receipt.read, (train, test, dump)))
    train_file, test_file, dump_file = (source.locate(environment) for source in sources)
    train_claims, test_claims = read_claims(train_file, test_file)
    official = all(source.status == "official" for source in sources)
    drawn = RETRIEVED.read(*retrieved)
    built = build_pairs(train_claims, test_claims, drawn, dump_file, settings, official=official)
    write_dataset(built, pairs, texts, labels="fever", sources=sources)
