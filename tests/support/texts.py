"""Annotated texts, written as strings."""

import re

from factmask.annotation.text import Span, Text
from factmask.masking import registry
from factmask.masking.shared.tags import display


def text(marked, lemmas=None):
    """Brackets mark entities and braces supersenses: "[ORG Air France ] {verb.motion flew }"."""
    tokens, spans, open_spans = [], {"]": [], "}": []}, []
    for piece in marked.split():
        if re.fullmatch(r"[\[{][\w.]+", piece):
            open_spans.append((len(tokens), piece[1:]))
        elif piece in spans:
            start, label = open_spans.pop()
            spans[piece].append(Span(start, len(tokens), label))
        else:
            tokens.append(piece)
    lemma_list = [(lemmas or {}).get(token, token) for token in tokens]
    return Text(tokens, lemma_list, ["X"] * len(tokens), [0] * bool(tokens), spans["]"], spans["}"])


def masked(name, claim, evidence, lemmas=None, **settings):
    sides = registry.load(name, settings)(text(claim, lemmas), text(evidence, lemmas))
    return tuple(map(display, sides))
