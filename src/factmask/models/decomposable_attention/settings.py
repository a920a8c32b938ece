"""The network's size and how it is trained."""

import math
from typing import Literal

from pydantic import Field, NonNegativeFloat, PositiveInt

from factmask.models.needs import Needs
from factmask.models.training_settings import TrainingSettings
from factmask.vectors.noise import TAG_NOISE

ATTENTION_LAYERS = ("project", "attend1", "attend2")


class Settings(TrainingSettings):
    needs = Needs("networks", gpu=True, minutes_per_epoch=0.8)

    hidden_size: PositiveInt = 200
    dropout: float = Field(0.2, ge=0, lt=1)
    vocabulary: Literal["pretrained", "source"] = "pretrained"
    tag_noise: NonNegativeFloat = TAG_NOISE
    pooling: Literal["sum", "mean"] = "sum"
    attention_steps: PositiveInt | None = 300
    attention_every: PositiveInt = 1  # at most: their rate never exceeds the full one

    def attention_pace(self, pairs: int) -> float:
        """The share of the learning rate at which ATTENTION_LAYERS learn.

        Each of them is a factor of the attention logits twice over, and every step can add to
        their size, until a token attends to one wrong word and gradients explode. So a training of
        any length moves them only as far as `attention_steps` batches at the full rate would.
        """
        steps = self.epochs * math.ceil(pairs / self.batch_size)
        return (
            self.attention_steps / max(steps, self.attention_steps) if self.attention_steps else 1.0
        )
