"""The penalty."""

from pydantic import PositiveFloat

from factmask.models.needs import ModelSettings


class Settings(ModelSettings):
    penalty: PositiveFloat = 0.1
