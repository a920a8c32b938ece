"""From the annotators' OntoNotes entity types to the paper's."""

from typing import Literal

from factmask.settings import StrictSettings

_PAPER_TYPES = {
    "person": ("PERSON", "PER"),
    "location": ("GPE", "LOC", "FAC"),
    "organization": ("ORG",),
    "number": ("CARDINAL", "QUANTITY"),
    "date": ("DATE",),
    "time": ("TIME",),
    "money": ("MONEY",),
    "percent": ("PERCENT",),
    "ordinal": ("ORDINAL",),
}
_PAPER_TYPE_OF = {label: name for name, labels in _PAPER_TYPES.items() for label in labels}


def coarse_type(label: str) -> str:
    return _PAPER_TYPE_OF.get(label, "misc")


class EntitySettings(StrictSettings):
    entity_types: Literal["coarse", "fine"] = "coarse"

    def type_of(self, label: str) -> str:
        return label.lower() if self.entity_types == "fine" else coarse_type(label)
