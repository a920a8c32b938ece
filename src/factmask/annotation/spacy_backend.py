"""Annotation by a spaCy pipeline."""

from collections.abc import Sequence
from pathlib import Path

import spacy
from spacy.tokens import Doc
from thinc.api import use_ops

from factmask.annotation.spacy_rules import Entry, WordRules, entries_of
from factmask.annotation.text import Span, Text
from factmask.errors import InputError
from factmask.files import read_json

_COMPONENTS = {
    "sentences": {"senter"},
    "entities": {"senter", "ner"},
    "pos": {"tok2vec", "tagger", "attribute_ruler"},
    "lemmas": {"tok2vec", "tagger", "attribute_ruler", "lemmatizer"},
}
_REMEMBERED_WORDS = 500_000  # by the tokenizer; at its own 10,000 it splits most words anew


class Backend:
    """Runs on the CPU, whatever the device: spaCy's GPU support is a separate install."""

    def __init__(self, model: Path, device: str, layers: frozenset[str]) -> None:
        if not (model / "config.cfg").exists():
            raise InputError(
                model, None, "is not a spaCy pipeline. Name the folder with config.cfg."
            )
        is_known = _is_spacys_own(model)  # of another, we know neither its parts nor their needs
        unread = _unread(layers) if is_known else set()
        with use_ops("numpy", use_blis=False):  # NumPy's matrix product is the faster one
            self.pipeline = spacy.load(model, exclude=["parser", *unread])
        if is_known:
            self.pipeline.tokenizer.max_cache_size = _REMEMBERED_WORDS  # type: ignore[union-attr]
        self._only_splits = is_known and not layers
        if self._only_splits:  # nothing reads a word's shape, prefix and the like
            self.pipeline.vocab.lex_attr_getters = {}  # type: ignore[attr-defined]
        if "senter" in self.pipeline.disabled:
            self.pipeline.enable_pipe("senter")
        for labels in self.pipeline.pipe_labels.values():
            for label in labels:
                self.pipeline.vocab.strings.add(label)
        has_rules = is_known and "attribute_ruler" in self.pipeline.pipe_names
        self._word_rules = WordRules(self.pipeline) if has_rules else None

    def annotate(self, passages: Sequence[str]) -> list[Text]:
        if self._only_splits:
            split = ([token.text for token in self.pipeline.tokenizer(text)] for text in passages)
            return [Text(tokens, tokens, [""] * len(tokens), [0], []) for tokens in split]
        docs = list(self.pipeline.pipe(passages, batch_size=len(passages) or 1))
        entries = self._word_rules.entries(docs) if self._word_rules else map(entries_of, docs)
        return list(map(_text, docs, entries))


def _is_spacys_own(model: Path) -> bool:
    meta = read_json(model / "meta.json")
    return bool(meta.get("name", "").startswith("core_web_") and meta.get("author") == "Explosion")


def _unread(layers: frozenset[str]) -> set[str]:
    """Components, and stored data that is slow to load: "strings" are learnt as they occur."""
    unused = set().union(*_COMPONENTS.values()).difference(*map(_COMPONENTS.__getitem__, layers))
    return unused | {"strings" if layers else "vocab"}


def _text(doc: Doc, entries: list[Entry]) -> Text:
    tokens = list(doc)
    return Text(
        tokens=[token.text for token in tokens],
        lemmas=[lemma for lemma, _ in entries],
        pos=[pos for _, pos in entries],
        sentence_starts=[token.i for token in tokens if token.is_sent_start],
        entities=[Span(entity.start, entity.end, entity.label_) for entity in doc.ents],
    )
