"""How the config describes a user's own data set."""

from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from factmask.datasets.settings import Share
from factmask.datasets.stances import SKIP, STANCES_OF
from factmask.errors import suggest
from factmask.settings import StrictSettings
from factmask.tables.conventions import bodies_beside
from factmask.tables.table import plain

# YAML reads all of these as booleans, so a key does not tell which one was typed.
_SPELLINGS = {True: ("true", "yes", "on"), False: ("false", "no", "off")}


class Columns(StrictSettings):
    claim: str = "claim"
    evidence: str = "evidence"
    label: str = "label"
    id: str | None = None
    weight: str | None = None  # of a pair in training
    story: str | None = None  # by default, pairs that shared texts connect are a story
    split: str | Literal[False] | None = None  # None is the column `split`, if a `file` has one

    @model_validator(mode="after")
    def _differ(self) -> Self:
        if len({plain(self.claim), plain(self.evidence), plain(self.label)}) < 3:
            raise ValueError("claim, evidence and label must be three different columns.")
        return self


class Layout(StrictSettings):
    """How to read the files."""

    columns: Columns = Columns()
    sheet: str | None = None
    bodies: Path | None = None  # the evidence of files in FNC's layout, if it is not beside them
    labels: dict[str, str] = Field(default={})  # from the file's labels to ours
    label_space: Literal["binary", "supported", "fever", "fnc"] | None = None
    dev_share: Share = 0.15  # of what is left for training
    test_share: Share = 0.2

    @field_validator("labels", mode="before")
    @classmethod
    def _as_our_labels(cls, mapping: Any) -> Any:
        if not isinstance(mapping, dict):
            return mapping
        ours = {plain(label): label for label in (*STANCES_OF, SKIP)}
        labels: dict[str, str] = {}
        meanings: dict[str, str] = {}
        for key, value in mapping.items():
            if (label := ours.get(plain(str(value)))) is None:
                raise ValueError(f"unknown label {value!r}. {suggest(str(value), ours.values())}")
            for spelling in _SPELLINGS[key] if isinstance(key, bool) else [str(key)]:
                if meanings.setdefault(plain(spelling), label) != label:
                    raise ValueError(f"{spelling!r} is mapped twice. Remove one.")
                labels[spelling] = label
        return labels


class OwnDataset(Layout):
    """One `file` that is split in three, or a file for each split that there is."""

    file: Path | None = None
    train: Path | None = None
    dev: Path | None = None
    test: Path | None = None

    @property
    def files(self) -> dict[str, Path]:
        given = {"file": self.file, "train": self.train, "dev": self.dev, "test": self.test}
        return {part: path.expanduser() for part, path in given.items() if path}

    @property
    def all_files(self) -> dict[str, Path]:
        """With any files of bodies."""
        bodies = {f"{k} bodies": self.bodies or bodies_beside(v) for k, v in self.files.items()}
        return self.files | {part: path.expanduser() for part, path in bodies.items() if path}

    @property
    def splits(self) -> tuple[str, ...]:
        drawn = {"train", "dev", "test"} if self.file else {"dev"} if self.train else set()
        return tuple(s for s in ("train", "dev", "test") if s in drawn or s in self.files)

    @property
    def layout(self) -> Layout:
        return Layout(**{name: getattr(self, name) for name in Layout.model_fields})

    @model_validator(mode="after")
    def _check_files(self) -> Self:
        if not self.files or (self.file and len(self.files) > 1):
            raise ValueError("give either `file`, or some of `train`, `dev` and `test`.")
        if self.columns.split and not self.file:
            raise ValueError("a `split` column goes with `file`. Remove it, or use `file`.")
        if self.columns.weight and "train" not in self.splits:
            raise ValueError("a `weight` column is for training pairs. Remove it, or add `train`.")
        if len({path.resolve() for path in self.files.values()}) < len(self.files):
            raise ValueError("two splits name one file. Give it as `file` to have it split.")
        for path in self.all_files.values():
            if not path.is_file():
                raise ValueError(
                    f"there is no file {path.resolve()}. "
                    "A relative path starts at the working directory, which --directory changes."
                )
        return self
