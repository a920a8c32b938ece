"""Our entities against gold ones of CoNLL's four types."""

from collections.abc import Iterator, Sequence

from factmask.annotation.text import Text
from factmask.diagnosis.annotation_quality.spans import Place, agreement, places
from factmask.masking.shared.entity_types import coarse_type

_TYPES = ("person", "organization", "location", "misc")


def score_entities(gold: Sequence[Text], annotated: Sequence[Text]) -> Iterator[dict[str, object]]:
    """Exact spans with their type, by type, and without it; then the characters that are masked."""
    right, found = _names(gold), _names(annotated)
    yield {"measure": "all types", **agreement(right, found)}
    for kind in _TYPES:
        of_kind = ({name for name in names if name.label == kind} for names in (right, found))
        yield {"measure": kind, **agreement(*of_kind)}
    yield {"measure": "spans", **agreement({n[:3] for n in right}, {n[:3] for n in found})}
    yield {"measure": "characters", **agreement(_characters(right), _characters(found))}


def _names(texts: Sequence[Text]) -> set[Place]:
    every = places(texts, [text.entities for text in texts])
    typed = (name._replace(label=coarse_type(name.label)) for name in every)
    return {name for name in typed if name.label in _TYPES}


def _characters(names: set[Place]) -> set[tuple[int, int]]:
    return {(sentence, at) for sentence, start, end, _ in names for at in range(start, end)}
