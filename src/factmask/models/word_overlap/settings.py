"""The penalty."""

from pydantic import PositiveFloat

from factmask.settings import StrictSettings


class Settings(StrictSettings):
    penalty: PositiveFloat = 0.1
