"""The settings of our own Decomposable Attention, so that the two can be compared."""

from typing import Literal

from factmask.models.decomposable_attention import settings


class Settings(settings.Settings):
    precision: Literal["float32"] = "float32"
