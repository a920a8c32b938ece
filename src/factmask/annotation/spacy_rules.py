"""spaCy's rules for parts of speech and lemmas, applied once to each distinct word and tag.

Run on every token, they take almost a third of the pipeline's time.
"""

from collections.abc import Sequence
from typing import Any

from spacy.matcher import Matcher
from spacy.tokens import Doc

RULES = ("attribute_ruler", "lemmatizer")
_MOST_ENTRIES = 500_000

Entry = tuple[str, str]  # a lemma and a part of speech


class WordRules:
    def __init__(self, pipeline: Any) -> None:
        """It takes the components of RULES out of the pipeline."""
        self._vocab = pipeline.vocab
        self._rules = [pipeline.remove_pipe(name)[1] for name in RULES if pipeline.has_pipe(name)]
        self._entries: dict[tuple[int, ...], Entry] = {}
        patterns = [pattern for rule in self._rules[0].patterns for pattern in rule["patterns"]]
        self._phrases = Matcher(self._vocab, validate=False)  # such as "let's", read in context
        self._phrases.add("phrase", [pattern for pattern in patterns if len(pattern) > 1])

    def entries(self, docs: Sequence[Doc]) -> list[list[Entry]]:
        """For each token of the tagged documents."""
        if len(self._entries) > _MOST_ENTRIES:
            self._entries.clear()
        keys = [list(map(tuple, doc.to_array(["ORTH", "TAG"]).tolist())) for doc in docs]
        self._learn(list({key for own in keys for key in own if key not in self._entries}))
        return [
            self._applied(doc)
            if self._phrases(doc, allow_missing=True)
            else list(map(self._entries.__getitem__, own))
            for doc, own in zip(docs, keys, strict=True)
        ]

    def _learn(self, keys: list[tuple[int, ...]]) -> None:
        """As one document, unless its neighbours happen to form a phrase."""
        strings = self._vocab.strings
        words, tags = ([strings[key[n]] for key in keys] for n in (0, 1))
        doc = Doc(self._vocab, words, tags=tags)
        if len(keys) > 1 and self._phrases(doc, allow_missing=True):
            self._learn(keys[::2])
            self._learn(keys[1::2])
        else:
            self._entries.update(zip(keys, self._applied(doc), strict=True))

    def _applied(self, doc: Doc) -> list[Entry]:
        for rule in self._rules:
            doc = rule(doc)
        return entries_of(doc)


def entries_of(doc: Doc) -> list[Entry]:
    return [(token.lemma_ or token.text, token.pos_) for token in doc]
