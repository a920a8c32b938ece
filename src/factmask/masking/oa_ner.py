"""Overlap-aware NER: each entity becomes its type and an id, such as `person-c1` or `date-e2`."""

from collections.abc import Callable
from functools import cache, lru_cache, partial

from factmask.annotation.text import Text
from factmask.masking.shared.entity_types import EntitySettings, coarse_type
from factmask.masking.shared.overlap import Mention, Side, tag_overlap

READS = {"entities"}
Settings = EntitySettings

_Description = tuple[str, str, frozenset[str] | None]  # a mention without its place

_ARTICLES = frozenset({"the", "a", "an"})
_IGNORED_ANYWHERE = frozenset({"the", "'s", "'"})  # but the "a" of "Vitamin A" counts
# "2" is not "2 million", and "Virginia" is not "West Virginia".
_EXACT_TYPES = frozenset({"number", "money", "percent", "ordinal", "location"})


def mask(claim: Text, evidence: Text, settings: Settings) -> tuple[list[str], list[str]]:
    return tag_overlap(_side(claim, settings), _shared_side(evidence, settings))


def _side(text: Text, settings: Settings) -> Side:
    return Side(text.tokens, mentions(text, settings))


_shared_side = lru_cache(maxsize=256)(_side)  # many pairs share one article


def mentions(text: Text, settings: Settings) -> list[Mention]:
    """One mention per entity."""
    tokens, describe = text.tokens, _describer(settings)
    return [(s, e, *describe(label, *tokens[s:e])) for s, e, label in text.entities]


@cache
def _describer(settings: Settings) -> Callable[..., _Description]:
    return lru_cache(maxsize=1 << 16)(partial(_describe, settings))


def _describe(settings: Settings, label: str, *tokens: str) -> _Description:
    """The key starts with a space, so that it equals no lemma."""
    words = [token.casefold().replace("’", "'") for token in tokens]
    rest = words[1:] if words[0] in _ARTICLES else words
    words = [word.removesuffix("'s") for word in rest if word not in _IGNORED_ANYWHERE] or words
    containable = None if coarse_type(label) in _EXACT_TYPES else frozenset(words)
    return settings.type_of(label), " " + " ".join(words), containable
