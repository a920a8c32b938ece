"""An annotated text: what annotators give and masks take."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

LAYERS = frozenset({"sentences", "pos", "lemmas", "entities"})  # an annotator's, besides tokens


class Span(NamedTuple):
    """The tokens from `start` up to, but not including, `end`."""

    start: int
    end: int
    label: str


@dataclass(frozen=True, eq=False, slots=True)
class Text:
    """Tokens are never empty and hold no white space. Spans of a kind are ordered and disjoint.

    A text hashes by identity, so that masks can cheaply cache what they derive from it.
    """

    tokens: list[str]
    lemmas: list[str]
    pos: list[str]  # Universal Dependencies tags
    sentence_starts: list[int]
    entities: list[Span]  # OntoNotes types, such as "GPE"
    supersenses: list[Span] = field(default_factory=list)  # such as "noun.artifact"


def join(parts: Sequence[Text]) -> Text:
    """The parts, one after the other."""
    if len(parts) == 1:
        return parts[0]
    whole = Text([], [], [], [], [])
    for part in parts:
        shift = len(whole.tokens)
        whole.tokens.extend(part.tokens)
        whole.lemmas.extend(part.lemmas)
        whole.pos.extend(part.pos)
        whole.sentence_starts.extend(start + shift for start in part.sentence_starts)
        for spans, added in (whole.entities, part.entities), (whole.supersenses, part.supersenses):
            spans += [
                tuple.__new__(Span, (start + shift, end + shift, label))  # Span() is slow
                for start, end, label in added
            ]
    return whole
