"""The settings of our own Decomposable Attention, so that the two can be compared."""

from typing import Literal, Self

from pydantic import model_validator

from factmask.augmentation.settings import Controls
from factmask.models.decomposable_attention import settings
from factmask.models.needs import Needs


class Settings(settings.Settings):
    needs = Needs("allennlp", gpu=True, minutes_per_epoch=15)

    precision: Literal["float32"] = "float32"

    @model_validator(mode="after")
    def _the_papers_model_alone(self) -> Self:
        changed = self.model_dump(exclude_defaults=True)
        for key in (*Controls.model_fields, "pooling", "teachers", "attention_every"):
            if key in changed:
                raise ValueError(f"allennlp has no {key}. Use the model decomposable_attention.")
        return self
