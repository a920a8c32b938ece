"""WordNet's database files to a lexicon of supersenses."""

from pathlib import Path

from factmask.annotation.wordnet import LEXICON, read_lexicon
from factmask.environment import Environment
from factmask.sources.receipts import Receipt


def run(wordnet: Path, lexicon: Path, environment: Environment) -> None:
    receipt = Receipt.read(wordnet)
    LEXICON.write(lexicon, read_lexicon(receipt.locate(environment)), wordnet=receipt.model_dump())
