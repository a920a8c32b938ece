"""Annotation by a spaCy pipeline."""

from collections.abc import Sequence
from pathlib import Path

import spacy
from spacy.tokens import Doc
from thinc.api import use_ops

from factmask.annotation.text import Span, Text
from factmask.errors import InputError
from factmask.files import read_json

_COMPONENTS = {
    "sentences": {"senter"},
    "entities": {"senter", "ner"},
    "pos": {"tok2vec", "tagger", "attribute_ruler"},
    "lemmas": {"tok2vec", "tagger", "attribute_ruler", "lemmatizer"},
}


class Backend:
    """Runs on the CPU, whatever the device: spaCy's GPU support is a separate install."""

    def __init__(self, model: Path, device: str, layers: frozenset[str]) -> None:
        if not (model / "config.cfg").exists():
            raise InputError(
                model, None, "is not a spaCy pipeline. Name the folder with config.cfg."
            )
        with use_ops("numpy", use_blis=False):  # NumPy's matrix product is the faster one
            self.pipeline = spacy.load(model, exclude=["parser", *_unread(model, layers)])
        if "senter" in self.pipeline.disabled:
            self.pipeline.enable_pipe("senter")

    def annotate(self, passages: Sequence[str]) -> list[Text]:
        return [_text(doc) for doc in self.pipeline.pipe(passages, batch_size=len(passages) or 1)]


def _unread(model: Path, layers: frozenset[str]) -> set[str]:
    """Only of spaCy's own pipelines is it known which component needs which."""
    meta = read_json(model / "meta.json")
    if not (meta.get("name", "").startswith("core_web_") and meta.get("author") == "Explosion"):
        return set()
    return set().union(*_COMPONENTS.values()).difference(*map(_COMPONENTS.__getitem__, layers))


def _text(doc: Doc) -> Text:
    tokens = list(doc)
    return Text(
        tokens=[token.text for token in tokens],
        lemmas=[token.lemma_ or token.text for token in tokens],
        pos=[token.pos_ for token in tokens],
        sentence_starts=[token.i for token in tokens if token.is_sent_start],
        entities=[Span(entity.start, entity.end, entity.label_) for entity in doc.ents],
    )
