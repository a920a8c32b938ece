"""OA-NER, and other nouns and verbs become their supersense and an id, such as `motion-c1`."""

from functools import lru_cache

from factmask.annotation.text import Span, Text
from factmask.masking import oa_ner
from factmask.masking.shared.entity_types import coarse_type
from factmask.masking.shared.overlap import Mention, tag_overlap

BUILT_ON = "oa_ner"
USES_SUPERSENSES = True

_MODIFIERS = {"adj": "adjective", "adv": "adverb"}
_NEGATIONS = frozenset({
    "not", "n't", "n’t", "no", "non", "never", "cannot", "none", "nothing", "nobody", "nowhere",
    "neither", "nor", "without",
})  # fmt: skip


class Settings(oa_ner.Settings):
    adjectives_and_adverbs: bool = False


def mask(claim: Text, evidence: Text, settings: Settings) -> tuple[list[str], list[str]]:
    return tag_overlap(
        claim.tokens, _mentions(claim, settings), evidence.tokens, _mentions(evidence, settings)
    )


@lru_cache(maxsize=4096)
def _mentions(text: Text, settings: Settings) -> list[Mention]:
    """An entity wins over a supersense, except that `misc` takes the type of one that covers it."""
    entities = dict(enumerate(oa_ner.mentions(text, settings)))
    entity_at = {i: n for n, (start, end, _) in enumerate(text.entities) for i in range(start, end)}
    senses = []
    for start, end, supersense in text.supersenses:
        word_class, _, kind = supersense.lower().partition(".")
        if word_class in _MODIFIERS and not settings.adjectives_and_adverbs:
            continue
        if any(token.lower() in _NEGATIONS for token in text.tokens[start:end]):
            continue
        span = Span(start, end, _MODIFIERS.get(word_class, kind))
        overlapped = {entity_at[i] for i in range(start, end) if i in entity_at}
        if not all(_yields(text.entities[n], span) for n in overlapped):
            continue
        replaced = [entities.pop(n) for n in overlapped]
        if replaced and replaced[0].span[:2] == span[:2]:
            senses.append(replaced[0]._replace(span=span))  # it still matches as that entity
        else:
            lemma = tuple(word.casefold() for word in text.lemmas[start:end])
            senses.append(Mention(span, None if kind == "stative" else lemma))
    return sorted([*entities.values(), *senses], key=lambda mention: mention.span.start)


def _yields(entity: Span, sense: Span) -> bool:
    covered = sense.start <= entity.start and entity.end <= sense.end
    return covered and coarse_type(entity.label) == "misc"
