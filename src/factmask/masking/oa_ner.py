"""Overlap-aware NER: each entity becomes its type and an id, such as `person-c1` or `date-e2`."""

from functools import lru_cache

from factmask.annotation.text import Span, Text
from factmask.masking.shared.entity_types import EntitySettings, coarse_type
from factmask.masking.shared.overlap import Mention, tag_overlap

Settings = EntitySettings

_ARTICLES = frozenset({"the", "a", "an"})
_IGNORED_ANYWHERE = frozenset({"the", "'s", "'"})  # but the "a" of "Vitamin A" counts
# "2" is not "2 million", and "Virginia" is not "West Virginia".
_EXACT_TYPES = frozenset({"number", "money", "percent", "ordinal", "location"})


def mask(claim: Text, evidence: Text, settings: Settings) -> tuple[list[str], list[str]]:
    return tag_overlap(
        claim.tokens, mentions(claim, settings), evidence.tokens, mentions(evidence, settings)
    )


@lru_cache(maxsize=4096)  # many pairs share one article
def mentions(text: Text, settings: Settings) -> list[Mention]:
    """One mention per entity."""
    found = []
    for start, end, label in text.entities:
        words = _significant_words(text.tokens[start:end])
        containable = frozenset(() if coarse_type(label) in _EXACT_TYPES else words)
        span = Span(start, end, settings.type_of(label))
        found.append(Mention(span, " ".join(words), containable))
    return found


def _significant_words(tokens: list[str]) -> list[str]:
    words = [token.casefold().replace("’", "'") for token in tokens]
    rest = words[1:] if words[0] in _ARTICLES else words
    return [word.removesuffix("'s") for word in rest if word not in _IGNORED_ANYWHERE] or words
