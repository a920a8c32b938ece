"""A data set of the catalogue to pairs."""

from importlib import import_module
from pathlib import Path
from typing import Any

from factmask.datasets.saving import write_dataset
from factmask.environment import Environment
from factmask.sources.receipts import Receipt


def run(
    files: list[Path],
    pairs: Path,
    texts: Path,
    reader: str,
    labels: str,
    settings: dict[str, Any],
    environment: Environment,
) -> None:
    sources = list(map(Receipt.read, files))
    paths = (source.locate(environment) for source in sources)
    read = import_module(reader).read(*paths, **settings)
    write_dataset(read, pairs, texts, labels=labels, sources=sources)
