"""Of a method whose model is `hf:NAME`."""

from typing import Any

from pydantic import Field, field_validator

from factmask.datasets.spellings import OF_A_MODEL, Meanings
from factmask.errors import FactmaskError
from factmask.models.needs import ModelSettings, Needs


class Settings(ModelSettings):
    needs = Needs(gpu=True, minutes_to_predict=60)

    model_labels: dict[str, str] = Field({})  # from its labels, or their numbers, to ours

    @field_validator("model_labels", mode="before")
    @classmethod
    def _to_our_labels(cls, mapping: Any) -> Any:
        if not isinstance(mapping, dict):
            return mapping
        try:
            Meanings(mapping, OF_A_MODEL)
        except FactmaskError as error:
            raise ValueError(str(error)) from None
        return {str(theirs): ours for theirs, ours in mapping.items()}
