"""The network's size and how it is trained."""

from typing import Literal

from pydantic import Field, PositiveFloat, PositiveInt

from factmask.models.training_settings import TrainingSettings


class Settings(TrainingSettings):
    hidden_size: PositiveInt = 64
    word_size: PositiveInt = 32  # what the network keeps of a word's vector
    random_masking: float = Field(0.0, ge=0, le=0.5)  # the mean share of words hidden in training
    evidence_sentences: int = Field(8, ge=1, le=50)
    learning_rate: PositiveFloat = 3e-3
    batch_size: PositiveInt = 64
    enough_pairs: PositiveInt = 40_000  # `epochs` is cut to those that show this many real pairs
    keep: Literal["best", "last"] = "last"  # dev pairs miss what synthetic ones teach
