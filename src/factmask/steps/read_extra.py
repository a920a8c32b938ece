"""One of the published data sets beyond FNC and FEVER to pairs."""

from importlib import import_module
from pathlib import Path

from factmask.datasets.saving import write_dataset
from factmask.environment import Environment
from factmask.sources.receipts import Receipt


def run(
    files: list[Path], pairs: Path, texts: Path, reader: str, labels: str, environment: Environment
) -> None:
    sources = list(map(Receipt.read, files))
    read = import_module(reader).read(*(source.locate(environment) for source in sources))
    write_dataset(read, pairs, texts, labels=labels, sources=sources)
