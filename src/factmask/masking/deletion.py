"""Entities are deleted."""

from factmask.annotation.text import Text
from factmask.masking.shared.tags import substitute

READS = {"entities"}


def mask(claim: Text, evidence: Text, settings: object) -> tuple[list[str], list[str]]:
    return _without_entities(claim), _without_entities(evidence)


def _without_entities(text: Text) -> list[str]:
    return substitute(text.tokens, text.entities, [None] * len(text.entities))
