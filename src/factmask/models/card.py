"""model.json, which says what a model folder's weights are and what they need."""

from pathlib import Path
from typing import Any, Self

from factmask.files import read_json
from factmask.models.registry import Method
from factmask.settings import StrictSettings
from factmask.sources.receipts import Receipt
from factmask.storage import check_version

FORMAT_VERSION = 1


class Card(StrictSettings):
    format_version: int = FORMAT_VERSION
    method: Method
    seed: int
    vectors: Receipt
    trained_on: dict[str, Any]  # what the masked pairs say of their files, annotator and mask
    history: list[dict[str, float]]

    @classmethod
    def read(cls, path: Path) -> Self:
        values = read_json(path)
        check_version(path, values.get("format_version", 0), FORMAT_VERSION)
        return cls.model_validate(values)
