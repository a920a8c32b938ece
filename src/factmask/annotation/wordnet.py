"""WordNet's supersenses (its lexicographer files), by lemma."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

from factmask.storage import Format

# Lemmas are in lower case, with "_" between words. The most frequent sense comes first.
LEXICON = Format(
    "lexicon", 1, {"lemma": pl.String, "word_class": pl.String, "supersenses": pl.List(pl.String)}
)
WORD_CLASS_OF_POS = {"NOUN": "noun", "PROPN": "noun", "VERB": "verb", "ADJ": "adj", "ADV": "adv"}


def read_lexicon(wordnet: Path) -> pl.DataFrame:
    """From a folder in WordNet's database format."""
    names = {number: name for number, name, _ in _records(wordnet / "lexnames")}
    rows = []
    for word_class in ("noun", "verb", "adj", "adv"):
        supersense = {row[0]: names[row[1]] for row in _records(wordnet / f"data.{word_class}")}
        for lemma, _, count, *rest in _records(wordnet / f"index.{word_class}"):
            senses = dict.fromkeys(supersense[synset] for synset in rest[-int(count) :])
            rows.append((lemma, word_class, list(senses)))
    return LEXICON.frame(rows)


def _records(path: Path) -> Iterator[list[str]]:
    with path.open(encoding="utf-8") as lines:
        yield from (line.split() for line in lines if not line.startswith(" "))  # the licence
