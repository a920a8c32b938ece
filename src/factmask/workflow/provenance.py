"""The record of what made an output, and whether that still holds.

The record of `folder/name` is `folder/provenance/name.json`. It is written last, so an output
without one is unfinished.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from factmask.files import digest, digest_of, read_json, write_json
from factmask.fingerprint import fingerprint
from factmask.libraries import loaded_libraries

FORMAT_VERSION = 1

Files = Mapping[str, str | list[str]]  # by their role in a step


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


def paths_of(files: Files) -> list[Path]:
    groups = ([group] if isinstance(group, str) else group for group in files.values())
    return [Path(path) for group in groups for path in group]


def made_from(
    recipe: Recipe, inputs: Files, content: Callable[[Path], str | None] = digest
) -> dict[str, Any]:
    """All that a record says of a job. `roles` says which input is which."""
    digests = {path.as_posix(): content(path) for path in paths_of(inputs)}
    return {**recipe.describe(), "inputs": digests, "roles": dict(inputs)}


def write_records(outputs: Iterable[Path], job: dict[str, Any], usage: dict[str, Any]) -> None:
    shared = {**job, **usage, "libraries": loaded_libraries()}
    for output in outputs:
        record = {"format_version": FORMAT_VERSION, "sha256": digest(output), **shared}
        write_json(record_path(output), record)


class Auditor:
    """Compares outputs with their records. It reads each file once, so it serves one plan."""

    def __init__(self) -> None:
        self._contents: dict[Path, str | None] = {}

    def why_stale(self, recipe: Recipe, inputs: Files, outputs: list[Path]) -> str | None:
        """None if the outputs are up to date, or were never made."""
        for output in outputs:
            record = _read_record(output)
            if record is None:
                if output.exists():
                    return "it has no provenance record"
                continue
            if self._content(output) != record["sha256"]:
                return "it was changed after it was made"
            for part, value in made_from(recipe, inputs, self._content).items():
                if digest_of(value) != digest_of(record.get(part)):
                    return f"its {part} changed{_differences(value, record.get(part))}"
        return None

    def accept_code(self, recipe: Recipe, inputs: Files, outputs: list[Path]) -> bool:
        """Record the present code as the outputs' own, if it is all that changed."""
        wanted, accepted = made_from(recipe, inputs, self._content), False
        for output in outputs:
            record = _read_record(output) or {}
            changed = [k for k in wanted if digest_of(wanted[k]) != digest_of(record.get(k))]
            if changed == ["code"]:
                write_json(record_path(output), record | {"code": wanted["code"]})
                accepted = True
        return accepted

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
    both = new.keys() & old.keys()
    keys = [k for k in new | old if k not in both or digest_of(new[k]) != digest_of(old[k])]
    return f" ({', '.join(keys[:3])}{', …' if len(keys) > 3 else ''})"
