"""Masks by name. They are imported one at a time, so that each has its own fingerprint.

A mask is a module of this folder with:

- `mask(claim, evidence, settings)`, which takes two `Text`s and returns two lists of tokens;
- optionally `Settings`, a `StrictSettings` class;
- optionally `BUILT_ON`, the name of a mask whose settings it inherits;
- optionally `USES_SUPERSENSES = True`.
"""

from collections.abc import Callable, Mapping
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from factmask.annotation.text import Text
from factmask.errors import FactmaskError, suggest
from factmask.settings import StrictSettings

Mask = Callable[[Text, Text], tuple[list[str], list[str]]]

_NOT_MASKS = {"registry", "store"}


def names() -> list[str]:
    return sorted({file.stem for file in Path(__file__).parent.glob("[a-z]*.py")} - _NOT_MASKS)


def module_name(name: str) -> str:
    if name not in names():
        raise FactmaskError(f"Unknown mask {name!r}. {suggest(name, names())}")
    return f"factmask.masking.{name}"


def settings(name: str, by_mask: Mapping[str, Mapping[str, Any]]) -> StrictSettings:
    """A mask's settings, from the config's `mask_settings`."""
    module = _module(name)
    base = getattr(module, "BUILT_ON", None)
    inherited = settings(base, by_mask).model_dump() if base else {}
    schema: type[StrictSettings] = getattr(module, "Settings", StrictSettings)
    return schema.model_validate({**inherited, **by_mask.get(name, {})})


def uses_supersenses(name: str) -> bool:
    return bool(getattr(_module(name), "USES_SUPERSENSES", False))


def load(name: str, values: Mapping[str, Any] | None = None) -> Mask:
    return partial(_module(name).mask, settings=settings(name, {name: values or {}}))


def _module(name: str) -> ModuleType:
    return import_module(module_name(name))
