"""Published word vectors to one file that training opens at once."""

from pathlib import Path

from factmask.environment import Environment
from factmask.models.vector_sources import read_vectors
from factmask.sources.receipts import Receipt


def run(source: Path, vectors: Path, environment: Environment) -> None:
    receipt = Receipt.read(source)
    read_vectors(receipt.locate(environment), receipt).save(vectors)
