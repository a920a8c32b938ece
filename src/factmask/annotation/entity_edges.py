"""Entities without the words that OntoNotes includes at their edges and the paper leaves in."""

from dataclasses import replace

from factmask.annotation.text import Span, Text

_AMOUNTS = frozenset({"CARDINAL", "QUANTITY", "MONEY", "PERCENT"})
_TIMES = frozenset({"DATE", "TIME"})
# A mask must not hide the difference between "nine" and "no fewer than nine".
_HEDGES = frozenset({
    "about", "almost", "approximately", "around", "as", "at", "between", "fewer", "just", "least",
    "less", "many", "more", "most", "much", "nearly", "no", "not", "only", "over", "roughly",
    "some", "than", "to", "under", "up",
})  # fmt: skip
_OPENING = frozenset('"“(,')
_CLOSING = frozenset({*'"”(,', "'s", "’s", "'", "’"})


def trim_entities(text: Text) -> Text:
    starts = set(text.sentence_starts)
    return replace(text, entities=[_trimmed(text.tokens, span, starts) for span in text.entities])


def _trimmed(tokens: list[str], entity: Span, sentence_starts: set[int]) -> Span:
    start, end, label = entity
    while end - start > 1 and tokens[end - 1] in _CLOSING:
        end -= 1
    while end - start > 1 and tokens[start] in _OPENING:
        start += 1
    if label in _AMOUNTS or label in _TIMES:
        while end - start > 1 and tokens[start].lower() in _HEDGES:
            start += 1
    elif end - start > 1:  # within a sentence, a capital marks the article as part of the name
        start += tokens[start] == "the" or (tokens[start] == "The" and start in sentence_starts)
    return Span(start, end, label)
