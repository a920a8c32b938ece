"""Published word vectors to one file that training opens at once."""

from pathlib import Path

from factmask.environment import Environment
from factmask.sources.receipts import Receipt
from factmask.vectors.reading import read_vectors


def run(source: Path, vectors: Path, environment: Environment) -> None:
    receipt = Receipt.read(source)
    read_vectors(receipt.locate(environment), receipt).save(vectors)
