"""The network's size and how it is trained."""

from typing import Literal

from pydantic import Field, PositiveFloat, PositiveInt

from factmask.settings import StrictSettings


class Settings(StrictSettings):
    hidden_size: PositiveInt = 200
    dropout: float = Field(0.2, ge=0, lt=1)
    vocabulary: Literal["pretrained", "source"] = "pretrained"
    optimizer: Literal["adam", "adagrad"] = "adam"
    learning_rate: PositiveFloat = 1e-3
    schedule: Literal["linear", "constant"] = "linear"
    gradient_clamp: PositiveFloat | None = None
    batch_size: PositiveInt = 32
    epochs: PositiveInt = 20
    patience: PositiveInt = 20
    stop_on: Literal["official", "accuracy"] = "official"
    precision: Literal["auto", "float32", "bfloat16"] = "auto"
