"""Masks by name. They are imported one at a time, so that each has its own fingerprint.

A mask is a module with:

- `mask(claim, evidence, settings)`, which takes two `Text`s and returns two lists of tokens;
- optionally `Settings`, a `StrictSettings` class;
- optionally `BUILT_ON`, the name of a mask whose settings it inherits;
- optionally `READS`, the layers of annotation that it reads, if not all of `text.LAYERS`;
- optionally `USES_SUPERSENSES = True`.

It is a module of this folder, an entry point of the group `factmask.masks`, or a user's .py file,
whose path then serves as its name. A user's mask is recorded as `name#fingerprint`.
"""

import inspect
import re
import sys
from collections.abc import Callable, Mapping
from functools import cache, partial
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType
from typing import Any

from factmask.annotation.text import LAYERS, Text
from factmask.errors import FactmaskError, InputError, suggest
from factmask.settings import StrictSettings

Mask = Callable[[Text, Text], tuple[list[str], list[str]]]

_NOT_MASKS = {"registry", "store", "tag_rules"}
_FINGERPRINT = re.compile(r"#[0-9a-f]+$")


def names() -> list[str]:
    return sorted({*built_in(), *_installed()})


@cache
def built_in() -> frozenset[str]:
    return frozenset(file.stem for file in Path(__file__).parent.glob("[a-z]*.py")) - _NOT_MASKS


def without_fingerprint(name: str) -> str:
    return _FINGERPRINT.sub("", name)


def module_name(name: str) -> str:
    """What a step names among its plugins: our module, or the path of a user's code."""
    return f"factmask.masking.{name}" if name in built_in() else str(_module(name).__file__)


def settings(name: str, by_mask: Mapping[str, Mapping[str, Any]]) -> StrictSettings:
    """A mask's settings, from the config's `mask_settings`."""
    module = _module(name)
    base = getattr(module, "BUILT_ON", None)
    schema: type[StrictSettings] = getattr(module, "Settings", StrictSettings)
    inherited = settings(base, by_mask).model_dump(include=set(schema.model_fields)) if base else {}
    return schema.model_validate({**inherited, **by_mask.get(name, {})})


def uses_supersenses(name: str) -> bool:
    return bool(getattr(_module(name), "USES_SUPERSENSES", False))


def layers(name: str) -> frozenset[str]:
    """The supersense tagger reads them all."""
    declared = frozenset(getattr(_module(name), "READS", LAYERS))
    if unknown := sorted(declared - LAYERS):
        problem = f"READS has the unknown layer {unknown[0]!r}. {suggest(unknown[0], LAYERS)}"
        raise InputError(module_name(name), None, problem)
    return LAYERS if uses_supersenses(name) else declared


def load(name: str, values: Mapping[str, Any] | None = None) -> Mask:
    mask = partial(_module(name).mask, settings=settings(name, {name: values or {}}))
    return mask if name in built_in() else partial(_checked, mask, module_name(name))


def _module(name: str) -> ModuleType:
    if name in built_in():
        return import_module(module_name(name))
    name = without_fingerprint(name)
    if name.endswith(".py"):
        if not Path(name).is_file():
            raise InputError(Path(name).resolve(), None, "is not a file. Check the mask's path.")
        module = _run_file(Path(name).resolve(), Path(name).read_bytes())
    elif name in _installed():
        module = import_module(_installed()[name])
    else:
        raise FactmaskError(f"Unknown mask {name!r}. {suggest(name, names())}")
    try:
        inspect.signature(module.mask).bind(None, None, settings=None)
    except (AttributeError, TypeError):
        problem = "is not a mask. Define `mask(claim, evidence, settings)` in it."
        raise InputError(module.__file__, None, problem) from None
    return module


@cache
def _installed() -> dict[str, str]:
    return {point.name: point.module for point in entry_points(group="factmask.masks")}


@cache
def _run_file(path: Path, source: bytes) -> ModuleType:
    """Compiled each time, since Python's bytecode cache misses a quick edit of equal length."""
    try:
        code = compile(source, path, "exec")
    except SyntaxError as error:
        raise InputError(path, f"line {error.lineno}", f"{error.msg}. Correct the code.") from None
    module = ModuleType(f"factmask_own_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    exec(code, vars(module))
    return module


def _checked(mask: Mask, file: str, claim: Text, evidence: Text) -> tuple[list[str], list[str]]:
    """A string in place of a list would pass for one token per letter."""
    match result := mask(claim, evidence):
        case [list(first), list(second)] if all(isinstance(t, str) for t in first + second):
            return first, second
    problem = f"`mask` returned {repr(result)[:80]}. Return two lists of strings."
    raise InputError(file, None, problem)
