"""Index FEVER's Wikipedia dump for retrieval."""

from pathlib import Path

from factmask.datasets.retrieval import build_index
from factmask.environment import Environment
from factmask.sources.receipts import Receipt


def run(dump: Path, index_meta: Path, environment: Environment) -> None:
    """`index_meta` is the meta.json that lists the other files of the index's folder."""
    if index_meta.name != "meta.json":
        raise ValueError(f"{index_meta} must be a meta.json in a folder of its own")
    build_index(Receipt.read(dump).locate(environment), index_meta.parent)
