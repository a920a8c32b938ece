"""Annotation by a Stanza pipeline, from a folder of models and without the network."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import stanza

from factmask.annotation.batching import by_length
from factmask.annotation.text import Span, Text, join
from factmask.errors import InputError
from factmask.sources.manifest import STANZA_PROCESSORS

_TAGGERS = {"pos": {"pos", "lemmas"}, "lemma": {"lemmas"}, "ner": {"entities"}}  # and their uses
_WORDS_PER_BATCH = 2_000


class Backend:
    def __init__(self, model: Path, device: str, layers: frozenset[str]) -> None:
        if not (model / "resources.json").exists():
            problem = "is not a folder of Stanza models. Name the folder with resources.json."
            raise InputError(model, None, problem)
        self.taggers = [name for name, uses in _TAGGERS.items() if uses & layers]
        unread = _TAGGERS.keys() - self.taggers
        self.pipeline = stanza.Pipeline(
            "en",
            dir=str(model),
            processors=",".join(p for p in STANZA_PROCESSORS.split(",") if p not in unread),
            download_method=None,
            device=device,
            logging_level="WARN",
        )

    def annotate(self, passages: Sequence[str]) -> list[Text]:
        documents = self.pipeline.bulk_process(list(passages), processors=["tokenize"])
        sentences = [sentence for document in documents for sentence in document.sentences]
        # Stanza pads a batch to its longest sentence, so we group sentences by length. The
        # taggers write into the sentences, as they do in Stanza's own bulk mode.
        for batch in by_length(sentences, lambda sentence: len(sentence.words), _WORDS_PER_BATCH):
            group = stanza.Document([])
            group.sentences = batch
            group.num_tokens = sum(len(sentence.tokens) for sentence in batch)
            group.num_words = sum(len(sentence.words) for sentence in batch)
            if self.taggers:
                self.pipeline.process(group, processors=self.taggers)
        return [join([_text(sentence) for sentence in doc.sentences]) for doc in documents]


def _text(sentence: Any) -> Text:
    """Our tokens are Stanza's words, which carry the tags; its entities are over its tokens."""
    tokens: list[str] = []
    lemmas: list[str] = []
    pos, entities = [], []
    first_token = {}
    for word in sentence.words:
        first_token[word.id] = len(tokens)
        # Stanza's words may hold spaces, and it writes <UNK> for very long ones.
        is_replaced = word.text == "<UNK>" and word.start_char is not None
        spelling = sentence.doc.text[word.start_char : word.end_char] if is_replaced else word.text
        pieces = spelling.split()
        tokens += pieces
        lemmas += [word.lemma] if len(pieces) == 1 and word.lemma and not is_replaced else pieces
        pos += [word.upos] * len(pieces)
    for entity in sentence.ents:
        start = first_token[entity.words[0].id]
        end = first_token.get(entity.words[-1].id + 1, len(tokens))
        entities.append(Span(start, end, entity.type))
    return Text(tokens, lemmas, pos, [0], entities)
