"""SemCor (Miller et al. 1993): Brown corpus documents whose words have WordNet senses."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Literal
from xml.etree import ElementTree

from factmask.annotation.text import Span, Text
from factmask.annotation.wordnet import Inflections, read_supersenses

Part = Literal["train", "dev", "test", "verbs"]  # in "verbs", only the verbs have senses

_HELD_OUT = {3: "dev", 7: "test"}  # by the last digit of a document's rank
_POS_OF_PENN_PREFIX = {
    "NNP": "PROPN", "NP": "PROPN", "NN": "NOUN", "VB": "VERB", "MD": "AUX", "JJ": "ADJ",
    "RB": "ADV", "CD": "NUM",
}  # fmt: skip
_CLITICS = {"'s": "be", "'m": "be", "'re": "be", "'ve": "have", "'d": "have"}
_QUOTES = {"``": '"', "''": '"'}
_TOKEN = re.compile(r"[^_\s-]+|-+")  # annotators split at hyphens too

_Word = tuple[list[str], str, str | None]  # its tokens, part of speech and supersense


def read_semcor(semcor: Path, wordnet: Path, *parts: Part) -> dict[Part, list[Text]]:
    """The sentences of each part, shaped as an annotator would give them, but without entities."""
    supersenses = read_supersenses(wordnet)
    sentences = {
        part: [words for file in _files(semcor, part) for words in _sentences(file, supersenses)]
        for part in parts
    }
    counts = Counter(
        (tokens[0].lower(), pos)
        for part in sentences.values()
        for words in part
        for tokens, pos, _ in words
        if len(tokens) == 1 and pos != "PROPN"
    )
    speller = _Speller(wordnet, dict(pair for pair, _ in reversed(counts.most_common())))
    return {part: list(map(speller.text, sentences[part])) for part in parts}


def _files(semcor: Path, part: Part) -> list[Path]:
    folders = "brownv" if part == "verbs" else "brown[12]"
    files = sorted(semcor.glob(f"{folders}/tagfiles/*.xml"), key=lambda file: file.name)
    return [f for n, f in enumerate(files) if part in ("verbs", _HELD_OUT.get(n % 10, "train"))]


def _sentences(file: Path, supersenses: dict[str, str]) -> Iterator[list[_Word]]:
    for sentence in ElementTree.parse(file).iter("s"):
        words = []
        for word in sentence:
            spelling, sense = word.text or "", word.get("lexsn")
            if tokens := _TOKEN.findall(_QUOTES.get(spelling, spelling)):
                supersense = supersenses[sense[2:4]] if sense else None
                if supersense == "noun.Tops" and (name := word.get("pn")):
                    supersense = f"noun.{name}" if name != "other" else None
                words.append((tokens, _pos(word.get("pos", "")), supersense))
        if words:
            yield words


@cache
def _pos(penn: str) -> str:
    return next((pos for start, pos in _POS_OF_PENN_PREFIX.items() if penn.startswith(start)), "X")


class _Speller:
    """Gives each token a lemma and a part of speech. SemCor has one per multi-word unit."""

    def __init__(self, wordnet: Path, usual_pos: dict[str, str]) -> None:
        self._usual_pos = usual_pos
        self._noun_lemma = cache(Inflections(wordnet, "noun").lemma)
        self._verb_lemma = cache(Inflections(wordnet, "verb").lemma)

    def text(self, words: list[_Word]) -> Text:
        text = Text([], [], [], [0], [])
        for tokens, unit_pos, supersense in words:
            start = len(text.tokens)
            head = 0 if unit_pos == "VERB" else len(tokens) - 1
            for index, token in enumerate(tokens):
                lemma, pos = token.lower(), unit_pos
                if len(tokens) > 1 and (index != head or pos not in ("NOUN", "PROPN", "VERB")):
                    pos = self._usual_pos.get(lemma, "NOUN")
                if pos != "X" and token.istitle() and self._is_name(unit_pos, start + index):
                    pos = "PROPN"
                if pos == "ADJ" and self._passes_for_verb(lemma, start + index):
                    pos = "VERB"
                if pos == "NOUN":
                    lemma = self._noun_lemma(lemma)
                elif pos == "VERB":
                    lemma = _CLITICS.get(lemma) or self._verb_lemma(lemma)
                text.tokens.append(token)
                text.lemmas.append(lemma)
                text.pos.append(pos)
            if supersense:
                text.supersenses.append(Span(start, len(text.tokens), supersense))
        return text

    def _passes_for_verb(self, adjective: str, position: int) -> bool:
        """Annotators take most participles for verbs, so the tagger must learn to correct that."""
        is_participle = adjective.endswith(("d", "t", "en", "ing")) and (
            self._verb_lemma(adjective) != adjective
        )
        return self._usual_pos.get(adjective) == "VERB" or (is_participle and position % 3 > 0)

    @staticmethod
    def _is_name(unit_pos: str, position: int) -> bool:
        """For a capitalised word. SemCor tags a name that WordNet has as a common noun."""
        return unit_pos == "PROPN" or (unit_pos == "NOUN" and position > 0)
