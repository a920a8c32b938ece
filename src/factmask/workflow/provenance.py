"""The record of what made an output, and whether that still holds.

The record of `folder/name` is `folder/provenance/name.json`. It is written last, so an output
without one is unfinished.
"""

import platform
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

from factmask.files import digest, digest_of, read_json, write_json
from factmask.workflow.fingerprint import fingerprint

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Recipe:
    """All that decides a job's outputs, besides its input files."""

    step: str
    settings: dict[str, Any] = field(default_factory=dict)  # arguments of the step's `run`
    plugins: tuple[str, ...] = ()  # modules that the step loads by name
    pins: dict[str, Any] = field(default_factory=dict)  # outside facts, such as a raw file's digest

    def describe(self) -> dict[str, Any]:
        code = fingerprint(f"factmask.steps.{self.step}", *self.plugins)
        return {"step": self.step, "settings": self.settings, "pins": self.pins, "code": code}


def record_path(output: Path) -> Path:
    return output.parent / "provenance" / f"{output.name}.json"


def digests(paths: Iterable[Path]) -> dict[str, str]:
    return {path.as_posix(): digest(path) for path in paths}


def write_records(
    outputs: Iterable[Path], made_from: dict[str, Any], usage: dict[str, Any]
) -> None:
    """`made_from` is the recipe's description, with the digests of the `inputs`."""
    shared = {**made_from, **usage, "libraries": _loaded_libraries()}
    for output in outputs:
        record = {"format_version": FORMAT_VERSION, "sha256": digest(output), **shared}
        write_json(record_path(output), record)


class Auditor:
    """Compares outputs with their records. It reads each file once, so it serves one plan."""

    def __init__(self) -> None:
        self._contents: dict[Path, str | None] = {}

    def why_stale(self, recipe: Recipe, inputs: list[Path], outputs: list[Path]) -> str | None:
        """None if the outputs are up to date, or were never made."""
        for output in outputs:
            record = _read_record(output)
            if record is None:
                if output.exists():
                    return "it has no provenance record"
                continue
            if self._content(output) != record["sha256"]:
                return "it was changed after it was made"
            wanted = recipe.describe()
            wanted["inputs"] = {path.as_posix(): self._content(path) for path in inputs}
            for part, value in wanted.items():
                if digest_of(value) != digest_of(record.get(part)):
                    return f"its {part} changed{_differences(value, record.get(part))}"
        return None

    def _content(self, path: Path) -> str | None:
        """A file's digest. For one that was deleted to save space, the recorded digest."""
        if path not in self._contents:
            known = digest(path) if path.exists() else (_read_record(path) or {}).get("sha256")
            self._contents[path] = known
        return self._contents[path]


def _read_record(output: Path) -> dict[str, Any] | None:
    try:
        record: dict[str, Any] = read_json(record_path(output))
    except (FileNotFoundError, ValueError):
        return None
    return record


def _differences(new: object, old: object) -> str:
    if not (isinstance(new, dict) and isinstance(old, dict)):
        return ""
    keys = [key for key in new | old if digest_of(new.get(key)) != digest_of(old.get(key))]
    return f" ({', '.join(keys[:3])}{', …' if len(keys) > 3 else ''})"


def _loaded_libraries() -> dict[str, str]:
    loaded = {"py_rattler" if name == "rattler" else name for name in sys.modules}
    versions = {}
    for distribution in distributions():
        # The folder's name spares us parsing the metadata of every installed package.
        folder = getattr(distribution, "_path", Path()).name
        if (name := folder.partition("-")[0].lower()) in loaded:
            versions[name] = distribution.version
    return {"python": platform.python_version(), **dict(sorted(versions.items()))}
