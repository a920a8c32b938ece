"""Each entity becomes its type: `person`, `date`."""

from factmask.annotation.text import Text
from factmask.masking.shared.entity_types import EntitySettings
from factmask.masking.shared.tags import substitute, tag

READS = {"entities"}
Settings = EntitySettings


def mask(claim: Text, evidence: Text, settings: Settings) -> tuple[list[str], list[str]]:
    return _typed(claim, settings), _typed(evidence, settings)


def _typed(text: Text, settings: Settings) -> list[str]:
    tags = [tag(settings.type_of(entity.label)) for entity in text.entities]
    return substitute(text.tokens, text.entities, tags)
