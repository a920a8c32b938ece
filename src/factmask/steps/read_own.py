"""A user's own files to pairs."""

from pathlib import Path

from factmask.datasets import own
from factmask.datasets.own_settings import Layout
from factmask.datasets.saving import write_dataset
from factmask.files import digest
from factmask.sources.receipts import Receipt


def run(files: dict[str, Path], pairs: Path, texts: Path, layout: Layout) -> None:
    """`files` are by their keys in the config: `file`, `train`, `dev` or `test`."""
    read, paths = own.read_pairs(files, layout), list(files.values())
    sources = [Receipt(name=path.name, sha256=digest(path), status="unofficial") for path in paths]
    labels = own.label_space(read, layout, paths[0])
    write_dataset(read, pairs, texts, labels=labels, sources=sources)
