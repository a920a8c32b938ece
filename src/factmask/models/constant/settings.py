"""Which stance to answer."""

from typing import Literal

from factmask.models.needs import ModelSettings


class Settings(ModelSettings):
    # None means the best one on the training pairs, in their official metric.
    stance: Literal["agree", "disagree", "discuss", "unrelated"] | None = None
