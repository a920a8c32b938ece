"""model.json, which says what a model folder's weights are and what they need."""

from pathlib import Path
from typing import Any, Self

from pydantic import Field
from safetensors.numpy import load_file

from factmask.errors import InputError
from factmask.files import digest, read_json
from factmask.models.registry import Method
from factmask.settings import StrictSettings
from factmask.sources.receipts import Receipt
from factmask.storage import check_version

FORMAT_VERSION = 3
_PACED = ("decomposable_attention", "allennlp")  # in version 1, all layers had one learning rate


class Card(StrictSettings):
    format_version: int = FORMAT_VERSION
    method: Method
    seed: int
    vectors: Receipt
    trained_on: dict[str, Any]  # what the masked pairs say of their files, annotator and mask
    history: list[dict[str, float]]
    # Version 1 has none of these.
    weights_sha256: str | None = None
    device: str | None = None
    libraries: dict[str, str] = Field({})
    # Since version 3. It is fitted on dev, and calibrates the labels' probabilities.
    temperature: float | None = Field(None, gt=0, allow_inf_nan=False)

    @property
    def beats_constant(self) -> bool | None:
        """Whether the epoch that was kept did better on dev than the best constant answer."""
        epochs = self.history[-1:] if self.method.settings.get("keep") == "last" else self.history
        kept = max(epochs, key=lambda epoch: epoch["dev_score"])
        return kept["dev_score"] > kept["constant_score"] if "constant_score" in kept else None

    def read_weights(self, path: Path) -> dict[str, Any]:
        if self.weights_sha256 not in (None, digest(path)):
            problem = "is not the file that model.json describes. Copy the whole folder again."
            raise InputError(path, None, problem)
        return load_file(path)

    @classmethod
    def read(cls, path: Path) -> Self:
        values = read_json(path)
        check_version(path, values.get("format_version", 0), FORMAT_VERSION)
        if values["format_version"] == 1 and values["method"]["model"] in _PACED:
            values["method"]["settings"]["attention_steps"] = None
        return cls.model_validate(values)
