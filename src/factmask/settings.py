"""The base of every settings class."""

from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from factmask.errors import suggest


class StrictSettings(BaseModel):
    """Immutable, hashable settings that refuse a mistyped key."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, values: Any) -> Any:
        if isinstance(values, dict):
            for key in values:
                if key not in cls.model_fields:
                    raise ValueError(f"unknown key {key!r}. {suggest(str(key), cls.model_fields)}")
        return values
