"""The network's size and how it is trained."""

import math
from typing import Literal, Self

from pydantic import Field, PositiveFloat, PositiveInt

from factmask.errors import FactmaskError
from factmask.models.needs import Needs
from factmask.models.training_settings import TrainingSettings


class Settings(TrainingSettings):
    needs = Needs("networks", gpu=True, minutes_per_epoch=0.2)
    network_reads_layers = True

    hidden_size: PositiveInt = 64
    word_size: PositiveInt = 32  # what the network keeps of a word's vector
    random_masking: float = Field(0.0, ge=0, le=0.5)  # the mean share of words hidden in training
    second_opinion: float = Field(0.0, ge=0, le=1)  # its weight in a verdict
    evidence_sentences: int = Field(8, ge=1, le=50)
    learning_rate: PositiveFloat = 3e-3
    batch_size: PositiveInt = 64
    enough_pairs: PositiveInt = 40_000  # `epochs` is cut to those that show this many real pairs
    keep: Literal["best", "last"] = "last"  # dev pairs miss what synthetic ones teach

    def for_training(self, name: str, pairs: int) -> Self:
        epochs = min(self.epochs, math.ceil(self.enough_pairs / pairs))
        if (self.average_from or 0) > epochs:
            raise FactmaskError(
                f"The config is wrong: average_from is past the last epoch of {name}, which "
                f"enough_pairs cuts to {epochs}. Lower average_from, or raise enough_pairs."
            )
        return self.model_copy(update={"epochs": epochs})
