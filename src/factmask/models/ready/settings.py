"""Of a method whose model is `ready`. It has no settings."""

from pathlib import Path

from factmask.files import digest
from factmask.models.needs import READY, ModelSettings, Needs

ENCODER = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli@6f5cf0a2b59cabb106aca4c287eed12e357e90eb"
PARTS = Path(__file__).with_name("parts.safetensors")  # a copy of results/ready/parts.safetensors


class Settings(ModelSettings):
    needs = Needs(gpu=True, minutes_to_predict=30)


def parts_pins(model: str) -> dict[str, str]:
    """For a job's provenance."""
    return {"parts": digest(PARTS)} if model == READY else {}
