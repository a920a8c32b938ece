"""Settings of the built-in data sets."""

from typing import Annotated, Literal

from pydantic import Field

from factmask.settings import StrictSettings

Share = Annotated[float, Field(gt=0, lt=1)]
DevSplit = Literal["story", "row"]


class FncSettings(StrictSettings):
    dev_share: Share = 0.1  # about the paper's 18% of the stories, less their unrelated pairs
    dev_split: DevSplit = "story"


class FeverSettings(StrictSettings):
    dev_share: Share = 26_252 / 145_449  # the paper's
    dev_split: DevSplit = "story"
    nearest_page_share: Annotated[float, Field(ge=0, le=1)] = 0.1686
