"""Overlap ids: the same thing gets the same tag in claim and evidence."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from factmask.annotation.text import Span
from factmask.masking.shared.tags import substitute, tag


class Mention(NamedTuple):
    span: Span  # its label is the tag's type
    key: Hashable | None  # equal keys are one thing, whatever their types; None means no id
    words: frozenset[str] = frozenset()  # if given, containment within a type matches too


def tag_overlap(
    claim: list[str],
    claim_mentions: Sequence[Mention],
    evidence: list[str],
    evidence_mentions: Sequence[Mention],
) -> tuple[list[str], list[str]]:
    """Both lists of tokens, with tags such as person-c1 and date-e2 for the mentions."""
    things = _Things()
    claim_tags = things.tags(claim_mentions, "c")
    evidence_tags = things.tags(evidence_mentions, "e")
    return (
        substitute(claim, [mention.span for mention in claim_mentions], claim_tags),
        substitute(evidence, [mention.span for mention in evidence_mentions], evidence_tags),
    )


class _Things:
    """The things of one pair, in order of first mention."""

    def __init__(self) -> None:
        self._tag_of_key: dict[Hashable, str] = {}
        self._by_word: dict[tuple[str, str], list[tuple[int, frozenset[str], str]]] = {}

    def tags(self, mentions: Sequence[Mention], side: str) -> list[str]:
        tag_of_key, counts, tags = self._tag_of_key, Counter[str](), []
        for (_, _, kind), key, words in mentions:
            found = tag(kind) if key is None else tag_of_key.get(key)
            if found is None:
                found = self._first_containing(kind, words) if words else None
                if found is None:
                    counts[kind] += 1
                    found = tag(f"{kind}-{side}{counts[kind]}")
                    for word in words:
                        entry = (len(tag_of_key), words, found)
                        self._by_word.setdefault((kind, word), []).append(entry)
                tag_of_key[key] = found
            tags.append(found)
        return tags

    def _first_containing(self, kind: str, words: frozenset[str]) -> str | None:
        """The earliest thing whose first mention contains these words, or is contained in them."""
        matches = [
            (order, found)
            for word in words
            for order, known, found in self._by_word.get((kind, word), ())
            if words <= known or known <= words
        ]
        return min(matches)[1] if matches else None
