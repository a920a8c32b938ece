"""WordNet's supersenses (its lexicographer files) by lemma, and its rules of inflection."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

from factmask.storage import Format

# Lemmas are in lower case, with "_" between words. Each has one supersense per sense, and the
# most frequent sense comes first.
LEXICON = Format(
    "lexicon", 2, {"lemma": pl.String, "word_class": pl.String, "supersenses": pl.List(pl.String)}
)
WORD_CLASS_OF_POS = {"NOUN": "noun", "PROPN": "noun", "VERB": "verb", "ADJ": "adj", "ADV": "adv"}

_ENDINGS = {  # each with what replaces it
    "noun": {"s": [""], "ses": ["s"], "xes": ["x"], "zes": ["z"], "hes": ["h"], "ies": ["y"],
             "men": ["man"]},
    "verb": {"s": [""], "ies": ["y"], "es": [""], "ed": ["e", ""], "ing": ["e", ""]},
}  # fmt: skip


def read_lexicon(wordnet: Path) -> pl.DataFrame:
    """From a folder in WordNet's database format."""
    names = read_supersenses(wordnet)
    rows = []
    for word_class in ("noun", "verb", "adj", "adv"):
        supersense = {row[0]: names[row[1]] for row in _records(wordnet / f"data.{word_class}")}
        for lemma, _, count, *rest in _records(wordnet / f"index.{word_class}"):
            rows.append((lemma, word_class, [supersense[synset] for synset in rest[-int(count) :]]))
    return LEXICON.frame(rows)


def read_supersenses(wordnet: Path) -> dict[str, str]:
    """Names such as "noun.artifact", by their two-digit number."""
    return {number: name for number, name, _ in _records(wordnet / "lexnames")}


class Inflections:
    """Lemmas of nouns or of verbs, for text that has none."""

    def __init__(self, wordnet: Path, word_class: str) -> None:
        self._lemmas = {row[0] for row in _records(wordnet / f"index.{word_class}")}
        self._irregular = {row[0]: row[1] for row in _records(wordnet / f"{word_class}.exc")}
        self._word_class = word_class

    def lemma(self, word: str) -> str:
        if word in self._irregular:
            return self._irregular[word]
        if word in self._lemmas and word.endswith(("us", "is", "eed")):
            return word
        return next((b for b in bases(word, self._word_class) if b in self._lemmas), word)


def bases(word: str, word_class: str) -> Iterator[str]:
    """What the word could be a regular inflection of."""
    for ending, replacements in _ENDINGS.get(word_class, {}).items():
        if word.endswith(ending) and not word.endswith("ss"):
            yield from (word.removesuffix(ending) + new for new in replacements)


def _records(path: Path) -> Iterator[list[str]]:
    with path.open(encoding="utf-8") as lines:
        yield from (line.split() for line in lines if not line.startswith(" "))  # the licence
