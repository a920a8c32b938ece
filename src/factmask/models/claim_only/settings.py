"""The features and the penalty."""

from pydantic import PositiveFloat, PositiveInt

from factmask.models.needs import ModelSettings


class Settings(ModelSettings):
    longest_phrase: PositiveInt = 2
    min_count: PositiveInt = 5  # a phrase must be in this many training pairs
    penalty: PositiveFloat = 3.0
