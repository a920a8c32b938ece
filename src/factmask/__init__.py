"""Mask entities and word senses, and measure how fact verification transfers between domains."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from factmask.annotation.text import Text
    from factmask.api.cleaning import clean
    from factmask.api.masker import MaskedPair, Masker
    from factmask.api.model import Model, Prediction
    from factmask.api.probing import Probe, probe
    from factmask.diagnosis.explanation import Explanation
    from factmask.errors import FactmaskError
    from factmask.masking.shared.tags import tag

__version__ = "0.2.0"
__all__ = [
    "Explanation", "FactmaskError", "MaskedPair", "Masker", "Model", "Prediction", "Probe", "Text",
    "clean", "probe", "tag",
]  # fmt: skip

# Each name is imported at its first use, so that importing the package is quick.
LAZY_NAMES = {
    "Explanation": "diagnosis.explanation",
    "FactmaskError": "errors",
    "MaskedPair": "api.masker",
    "Masker": "api.masker",
    "Model": "api.model",
    "Prediction": "api.model",
    "Probe": "api.probing",
    "Text": "annotation.text",
    "clean": "api.cleaning",
    "probe": "api.probing",
    "tag": "masking.shared.tags",
}

if not TYPE_CHECKING:  # or type checkers would accept any name

    def __getattr__(name: str) -> Any:
        if name not in LAZY_NAMES:
            raise AttributeError(f"module 'factmask' has no attribute {name!r}")
        return getattr(import_module(f"factmask.{LAZY_NAMES[name]}"), name)
