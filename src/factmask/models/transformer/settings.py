"""Which encoder, and how it is trained."""

from pydantic import Field, PositiveFloat, PositiveInt

from factmask.models.needs import Needs
from factmask.models.training_settings import TrainingSettings


class Settings(TrainingSettings):
    needs = Needs(
        "networks", gpu=True, megabytes=8000, minutes_per_epoch=120, minutes_to_predict=15
    )

    encoder: str = "cross-encoder/ms-marco-MiniLM-L6-v2"  # a name on the Hub, or a folder
    max_tokens: int = Field(192, ge=16)  # of the encoder's, per pair; the longer side is cut
    evidence_sentences: PositiveInt | None = 3
    learning_rate: PositiveFloat = 5e-5
    epochs: PositiveInt = 2
