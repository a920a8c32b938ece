"""Which stance to answer."""

from typing import Literal

from factmask.settings import StrictSettings


class Settings(StrictSettings):
    # None means the best one on the training pairs, in their official metric.
    stance: Literal["agree", "disagree", "discuss", "unrelated"] | None = None
