"""A user's own files to pairs."""

from pathlib import Path

from factmask.datasets import own
from factmask.datasets.own_settings import Layout
from factmask.datasets.pairs import write_dataset
from factmask.files import digest
from factmask.sources.receipts import Receipt


def run(files: list[Path], pairs: Path, texts: Path, parts: list[str], layout: Layout) -> None:
    """`parts` has each file's key in the config: `file`, `train`, `dev` or `test`."""
    read = own.read_pairs(dict(zip(parts, files, strict=True)), layout)
    sources = [Receipt(name=file.name, sha256=digest(file), status="unofficial") for file in files]
    labels = own.label_space(read, layout, files[0])
    write_dataset(read, pairs, texts, labels=labels, sources=sources)
