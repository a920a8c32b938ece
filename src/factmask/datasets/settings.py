"""Settings of the built-in data sets. The shares are the paper's."""

from typing import Annotated, Literal

from pydantic import Field

from factmask.settings import StrictSettings

Share = Annotated[float, Field(gt=0, lt=1)]


class FncSettings(StrictSettings):
    dev_share: Share = 9_068 / 49_972
    dev_split: Literal["story", "row"] = "story"


class FeverSettings(StrictSettings):
    dev_share: Share = 26_252 / 145_449
    nearest_page_share: Annotated[float, Field(ge=0, le=1)] = 0.1686
