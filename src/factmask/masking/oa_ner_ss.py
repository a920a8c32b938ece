"""OA-NER, and other nouns and verbs become their supersense and an id, such as `motion-c1`."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from operator import itemgetter

from factmask.annotation.text import Text
from factmask.masking import oa_ner
from factmask.masking.shared.entity_types import coarse_type
from factmask.masking.shared.overlap import Mention, Side, tag_overlap
from factmask.masking.shared.word_lists import NEGATIONS

BUILT_ON = "oa_ner"
USES_SUPERSENSES = True

_MODIFIERS = {"adj": "adjective", "adv": "adverb"}
_MODIFIER_KINDS = frozenset(_MODIFIERS.values())
_NOUNS_AND_VERBS = frozenset({"NOUN", "PROPN", "VERB"})


class Settings(oa_ner.Settings):
    adjectives_and_adverbs: bool = False


def mask(claim: Text, evidence: Text, settings: Settings) -> tuple[list[str], list[str]]:
    return tag_overlap(_side(claim, settings), _shared_side(evidence, settings))


def _side(text: Text, settings: Settings) -> Side:
    """An entity wins over a supersense, except that `misc` takes the type of one that covers it."""
    tokens, lemmas, modifiers = text.tokens, text.lemmas, settings.adjectives_and_adverbs
    found = dict(enumerate(oa_ner.mentions(text, settings)))
    entity_at: list[int | None] = [None] * len(tokens)
    for number, (start, end, _) in enumerate(text.entities):
        entity_at[start:end] = [number] * (end - start)
    senses: list[Mention] = []
    for start, end, supersense in text.supersenses:
        # The first two cases only spare most supersenses the third.
        entity = entity_at[start]
        if entity is None and end - start == 1:
            kind = _kind(supersense)
            if (modifiers or kind not in _MODIFIER_KINDS) and tokens[
                start
            ].lower() not in NEGATIONS:
                key = None if kind == "stative" else lemmas[start].casefold()
                senses.append((start, end, kind, key, None))
        elif (
            entity is not None and entity == entity_at[end - 1] and _stays(text.entities[entity][2])
        ):
            continue
        else:
            kind = _kind(supersense)
            is_negation = not NEGATIONS.isdisjoint(map(str.lower, tokens[start:end]))
            if (modifiers or kind not in _MODIFIER_KINDS) and not is_negation:
                senses.extend(_against_entities(text, start, end, kind, entity_at, found))
    senses += found.values()
    senses.sort(key=itemgetter(0))
    return Side(tokens, senses)


_shared_side = lru_cache(maxsize=256)(_side)


@cache
def _stays(label: str) -> bool:
    return coarse_type(label) != "misc"


@cache
def _kind(supersense: str) -> str:
    word_class, _, kind = supersense.lower().partition(".")
    if word_class in _MODIFIERS:
        return _MODIFIERS[word_class]
    return "entity" if kind == "tops" else kind  # WordNet's file of its most general nouns


def _against_entities(
    text: Text,
    start: int,
    end: int,
    kind: str,
    entity_at: list[int | None],
    entities: dict[int, Mention],
) -> Iterator[Mention]:
    """The mentions of one supersense. Those that it replaces are taken out of `entities`."""
    overlapped = {number for number in entity_at[start:end] if number is not None}
    for number in overlapped:
        first, last, label = text.entities[number]
        if first < start or end < last or _stays(label):
            break
    else:
        replaced = [entities.pop(number) for number in overlapped]
        if replaced and replaced[0][:2] == (start, end):
            yield start, end, kind, *replaced[0][3:]  # it still matches as that entity
        else:
            yield _by_lemma(text, start, end, kind)
        return
    if None in entity_at[start:end]:  # the "President" of "President Obama"
        for entity, run in groupby(range(start, end), entity_at.__getitem__):
            rest = [index for index in run if text.pos[index] in _NOUNS_AND_VERBS]
            if entity is None and rest:
                yield _by_lemma(text, rest[0], rest[-1] + 1, kind)


def _by_lemma(text: Text, start: int, end: int, kind: str) -> Mention:
    lemma = " ".join(text.lemmas[start:end]).casefold()
    return start, end, kind, None if kind == "stative" else lemma, None
