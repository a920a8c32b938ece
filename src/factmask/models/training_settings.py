"""How any of the networks is trained. Each model gives these its own defaults."""

from typing import Literal, Self

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt, model_validator

from factmask.augmentation.settings import Controls
from factmask.models.needs import ModelSettings


class TrainingSettings(Controls, ModelSettings):
    optimizer: Literal["adam", "adagrad"] = "adam"
    learning_rate: PositiveFloat = 1e-3
    schedule: Literal["linear", "constant"] = "linear"
    gradient_clamp: PositiveFloat | None = None
    batch_size: PositiveInt = 32
    epochs: PositiveInt = 20
    patience: PositiveInt = 20
    stop_on: Literal["official", "accuracy"] = "official"
    keep: Literal["best", "last"] = "best"  # of the epochs; `last` never stops early
    precision: Literal["auto", "float32", "bfloat16"] = "auto"
    average_from: PositiveInt | None = None  # the first epoch whose weights join a running mean
    store_epochs: bool = False  # the weights of every epoch too, as `<epoch>/<name>`
    label_space: Literal["fever", "supported"] | None = None  # the labels are mapped to it first
    teachers: list[str] = Field([])  # masks; each trains one more network, which is then dropped
    consistency: NonNegativeFloat = 1.0  # the weight of the disagreement with each teacher

    def for_training(self, name: str, pairs: int) -> Self:
        """The settings as they hold for a training on so many real pairs."""
        return self

    @model_validator(mode="after")
    def _averaging_starts(self) -> Self:
        if (self.average_from or 0) > self.epochs:
            raise ValueError(f"average_from is past the last epoch, {self.epochs}. Lower it.")
        return self
