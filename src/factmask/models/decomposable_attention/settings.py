"""The network's size and how it is trained."""

from typing import Literal

from pydantic import Field, PositiveInt

from factmask.models.training_settings import TrainingSettings


class Settings(TrainingSettings):
    hidden_size: PositiveInt = 200
    dropout: float = Field(0.2, ge=0, lt=1)
    vocabulary: Literal["pretrained", "source"] = "pretrained"
    pooling: Literal["sum", "mean"] = "sum"
