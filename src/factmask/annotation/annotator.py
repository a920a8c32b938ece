"""The interface of annotation back ends, and annotation of whole texts through one."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from importlib import import_module
from pathlib import Path
from typing import Protocol

from factmask.annotation.batching import by_length
from factmask.annotation.entity_edges import trim_entities
from factmask.annotation.text import LAYERS, Text, join

_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
_MAX_PASSAGE_LENGTH = 10_000
_UP_TO_A_SENTENCE_END = re.compile(rf"(.{{1,{_MAX_PASSAGE_LENGTH - 1}}}[.!?]) ")
_LONG_RUN = re.compile(r"(?<![^ ])[^ ]{1000,}")  # spaCy takes quadratic time over one
_RUN_PIECE = re.compile(".{1,100}")
_CHARACTERS_PER_BATCH = 10_000


class Annotator(Protocol):
    def annotate(self, passages: Sequence[str]) -> list[Text]:
        """One text per passage. Passages are not empty, and single spaces are their only gaps."""


def backend_module(backend: str) -> str:
    return f"factmask.annotation.{backend}_backend"


def load_annotator(
    backend: str, model: Path, device: str = "cpu", layers: frozenset[str] = LAYERS
) -> Annotator:
    """It spares the work for what is not among `layers`, and those fields then mean nothing."""
    annotator: Annotator = import_module(backend_module(backend)).Backend(model, device, layers)
    return annotator


def annotate(annotator: Annotator, texts: Sequence[str]) -> list[Text]:
    """One annotation per text, blank ones included. Each distinct paragraph is annotated once."""
    passages = {text: list(_passages(text)) for text in dict.fromkeys(texts)}
    distinct = dict.fromkeys(passage for parts in passages.values() for passage in parts)
    done: dict[str, Text] = {}
    for batch in by_length(distinct, len, _CHARACTERS_PER_BATCH):
        done.update(zip(batch, map(trim_entities, annotator.annotate(batch)), strict=True))
    whole = {text: join([done[part] for part in parts]) for text, parts in passages.items()}
    return [whole[text] for text in texts]


def _passages(text: str) -> Iterator[str]:
    """Paragraphs. A very long one is cut after a sentence, which bounds the annotator's memory."""
    for paragraph in _PARAGRAPH_BREAK.split(unicodedata.normalize("NFC", text)):
        spaced = " ".join(paragraph.split())
        rest = _LONG_RUN.sub(lambda run: " ".join(_RUN_PIECE.findall(run[0])), spaced)
        while len(rest) > _MAX_PASSAGE_LENGTH:
            sentences = _UP_TO_A_SENTENCE_END.match(rest)
            window = rest[: _MAX_PASSAGE_LENGTH + 1]
            head = sentences[1] if sentences else textwrap.wrap(window, _MAX_PASSAGE_LENGTH)[0]
            yield head
            rest = rest[len(head) :].lstrip()
        if rest:
            yield rest
