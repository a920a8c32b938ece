"""The spans of a text that could have a supersense, and the supersenses that each may have."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import polars as pl

from factmask.annotation.text import Text

# Where spans of one length compete, the earlier kind wins.
NAME, PHRASE, NOUN, VERB = range(4)

AUXILIARIES = frozenset({"be", "have", "do"})  # the model decides where they are main verbs

NAME_SENSES = ("noun.person", "noun.group", "noun.location")
_NOMINAL = frozenset({"NOUN", "PROPN"})
_VERBAL = frozenset({"VERB", "AUX"})

Senses = tuple[str, ...]  # one supersense per sense, the most frequent first


class Unit(NamedTuple):
    start: int
    end: int
    kind: int
    lemma: str
    senses: Senses


class Units:
    def __init__(self, lexicon: pl.DataFrame) -> None:
        # Annotators split at hyphens, so a hyphen counts as a gap between words.
        rows = lexicon.with_columns(pl.col("lemma").str.replace_all("-", "_", literal=True))
        self._senses: dict[str, dict[str, Senses]] = {}
        for (word_class,), part in rows.group_by("word_class", maintain_order=True):
            senses = map(tuple, part["supersenses"].to_list())
            self._senses[word_class] = dict(zip(part["lemma"], senses, strict=True))
        self._beginnings: set[str] = set()
        for lemma in rows["lemma"]:
            while lemma := lemma.rpartition("_")[0]:
                self._beginnings.add(lemma)

    def senses(self, lemma: str, word_class: str) -> Senses:
        return self._senses[word_class].get(lemma, ())

    def find(self, text: Text) -> list[Unit]:
        """Units may overlap, and none crosses the end of a sentence."""
        words = [token.lower() for token in text.tokens]
        lemmas = [lemma.lower() for lemma in text.lemmas]
        nouns, verbs = self._senses["noun"], self._senses["verb"]
        units: list[Unit] = []
        for first, limit in pairwise([*text.sentence_starts, len(words)]):
            name_end = 0
            for index in range(first, limit):
                word, lemma, pos = words[index], lemmas[index], text.pos[index]
                if word in self._beginnings or lemma in self._beginnings:
                    units.extend(self._phrases(words, lemmas, text.pos, index, limit))
                if pos == "PROPN" and index >= name_end:
                    name_end = _end_of_name(text, index, limit)
                    name = "_".join(word for word in words[index:name_end] if word != "-")
                    senses = (nouns.get(name) or nouns.get(name.rstrip("."), ())) + NAME_SENSES
                    units.append(Unit(index, name_end, NAME, name, senses))
                    if name_end == index + 1:
                        continue
                if pos in _NOMINAL:
                    senses = nouns.get(lemma, ()) + (nouns.get(word, ()) if word != lemma else ())
                    if senses:
                        units.append(Unit(index, index + 1, NOUN, lemma, senses))
                elif (pos == "VERB" and lemma in verbs) or (pos == "AUX" and lemma in AUXILIARIES):
                    units.append(Unit(index, index + 1, VERB, lemma, verbs[lemma]))
        return units

    def _phrases(
        self, words: list[str], lemmas: list[str], pos: list[str], start: int, limit: int
    ) -> Iterator[Unit]:
        """WordNet's phrases. A verb's first word may be inflected, and a noun's last."""
        written, as_verb = words[start], lemmas[start] if pos[start] in _VERBAL else ""
        for last in range(start + 1, limit):
            if words[last] == "-":
                continue
            if written not in self._beginnings and as_verb not in self._beginnings:
                return
            singular, written = f"{written}_{lemmas[last]}", f"{written}_{words[last]}"
            as_verb = f"{as_verb}_{words[last]}"
            for lemma, word_class in (
                (as_verb, "verb"), (written, "noun"), (singular, "noun"),
                (written, "adv"), (written, "adj"),
            ):  # fmt: skip
                if senses := self._senses[word_class].get(lemma):
                    yield Unit(start, last + 1, PHRASE, lemma, senses)
                    break


def _end_of_name(text: Text, start: int, limit: int) -> int:
    """A name is a run of proper nouns, which hyphens and ampersands do not interrupt."""
    end = start + 1
    while end < limit:
        if text.pos[end] == "PROPN":
            end += 1
        elif text.tokens[end] in ("-", "&") and end + 1 < limit and text.pos[end + 1] == "PROPN":
            end += 2
        else:
            break
    return end
