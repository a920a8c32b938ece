"""The workflow's config: strict, typed, and checked before any job starts."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    Field,
    NonNegativeInt,
    PositiveInt,
    PrivateAttr,
    ValidationError,
    model_validator,
)

from factmask.annotation.settings import AnnotatorSettings, SupersenseSettings
from factmask.datasets import catalog
from factmask.datasets.own_settings import OwnDataset
from factmask.datasets.settings import FeverSettings, FncSettings
from factmask.environment import Device, Environment
from factmask.errors import FactmaskError, explain, suggest
from factmask.evaluation.settings import PAPER_METHOD, AnalysisSettings, Table3Column
from factmask.files import default_cache_dir
from factmask.masking import registry as masks
from factmask.models import registry as models
from factmask.reporting.paper import published
from factmask.settings import StrictSettings
from factmask.sources.receipts import SAMPLE_DIR, is_available
from factmask.workflow.ladder import AT, STEPS, ReproductionSettings, climb
from factmask.workflow.verifiers import VerifierSettings

Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$")]
_PAPER_SETS = catalog.evaluation_sets({name: catalog.SPLITS[name] for name in published.DOMAINS})
RESERVED_NAMES = {*_PAPER_SETS, "fever_retrieved", "method", "mask", "train"}


class Shards(StrictSettings):
    annotation: PositiveInt
    retrieval: PositiveInt


class Config(StrictSettings):
    """config.yaml explains each key and holds its default."""

    config_version: Literal[1]
    data_dir: Path | None
    sample: bool
    cache_dir: Path | None
    device: Device
    shards: Shards
    fnc: FncSettings = FncSettings()
    fever: FeverSettings = FeverSettings()
    datasets: dict[Name, OwnDataset] = Field(default={})
    annotator: AnnotatorSettings
    supersenses: SupersenseSettings = SupersenseSettings()
    vectors: str
    masks: list[Name] = Field(min_length=1)
    mask_files: dict[Name, Path] = Field(default={})  # filled from the paths among `masks`
    mask_settings: dict[Name, dict[str, Any]]
    methods: dict[Name, dict[str, Any]]
    compare: list[str] = Field(min_length=1)
    seeds: list[NonNegativeInt] = Field(min_length=1)
    train_on: list[Name] = Field(min_length=1)
    evaluate_on: list[Name] = Field(min_length=1)
    analysis: AnalysisSettings = AnalysisSettings()
    table3: dict[str, Table3Column] = Field(default={})
    reproduction: ReproductionSettings = ReproductionSettings()
    verifiers: VerifierSettings = VerifierSettings()
    _values: Mapping[str, Any] = PrivateAttr()

    @classmethod
    def load(cls, values: Mapping[str, Any]) -> Self:
        try:
            config = cls.model_validate(dict(values))
        except ValidationError as error:
            raise FactmaskError(f"The config is wrong: {explain(error)}") from None
        config._values = values
        return config

    @cached_property
    def ladder(self) -> dict[str, Self]:
        steps = climb(self._values, self.reproduction.most_epochs)
        return {step: self.load(values) for step, values in steps}

    def at(self, name: str) -> tuple[Self, str]:
        """The config that defines a data set or a method, and what it is called there."""
        base, _, step = name.rpartition(AT)
        is_derived = base and step in STEPS and name not in (*self.methods, *self.datasets)
        return (self.ladder[step], base) if is_derived else (self, name)

    @property
    def environment(self) -> Environment:
        data_dir = self.data_dir or (SAMPLE_DIR if self.sample else None)
        return Environment(
            data_dir=data_dir and data_dir.expanduser(),
            cache_dir=(self.cache_dir or default_cache_dir()).expanduser(),
            device=self.device,
        )

    @property
    def splits(self) -> dict[str, tuple[str, ...]]:
        """The splits of each data set that this run can read."""
        present = {name: s for name, s in self._unshadowed.items() if not self._lacks(name)}
        return present | {name: dataset.splits for name, dataset in self.datasets.items()}

    @property
    def _unshadowed(self) -> dict[str, tuple[str, ...]]:
        """A user's data set wins its name, so that a larger catalogue breaks no config."""
        sets = catalog.evaluation_sets()
        shadowed = {sets.get(name, (name,))[0] for name in self.datasets}
        return {name: s for name, s in catalog.SPLITS.items() if name not in shadowed}

    @property
    def compared(self) -> list[tuple[str, str]]:
        """Methods with masks. In `compare`, `da` is under every mask and `da/oa_ner` under one."""
        entries = (entry.partition("/") for entry in self.compare)
        return [(name, mask) for name, _, one in entries for mask in ([one] if one else self.masks)]

    def dataset_settings(self, name: str) -> StrictSettings:
        """A published data set's section of the config, which most of them lack."""
        config, base = self.at(name)
        return getattr(config, base, StrictSettings())

    def require(self, key: str, names: list[str], split: str) -> list[str]:
        """The names, if this run can read that split of each data set."""
        for name in names:
            if problem := self._missing_files(name, name):
                raise FactmaskError(problem)
            known = [other for other, splits in self.splits.items() if split in splits]
            if name not in known:
                problem = f"{name!r} is no data set with {split} pairs. {suggest(name, known)}"
                raise FactmaskError(f"The config is wrong: {key}: {problem}")
        return names

    def _missing_files(self, name: str, dataset: str) -> str:
        """What to say if the files of that data set are not all there, or else nothing."""
        files = ", ".join(self._lacks(dataset))
        return files and f"{name} needs {files}. Set data_dir to a folder that has that."

    def _lacks(self, dataset: str) -> list[str]:
        """The files of the paper's domains are looked for when a job needs them."""
        is_optional = dataset in self._unshadowed and dataset not in published.DOMAINS
        files = catalog.CATALOG[dataset].files if is_optional else ()
        return [file for file in files if not is_available(file, self.environment)]

    @model_validator(mode="before")
    @classmethod
    def _name_mask_files(cls, values: dict[str, Any]) -> dict[str, Any]:
        """A mask that is listed as `folder/name.py` is called `name` from here on."""
        if not isinstance(listed := values.get("masks"), list):
            return values
        files = {mask: Path(mask) for mask in map(str, listed) if mask.endswith(".py")}
        for file in files.values():
            if file.stem in masks.names():
                raise ValueError(f"masks: there is already a mask {file.stem!r}. Rename {file}.")
        return values | {
            "masks": [files[str(mask)].stem if str(mask) in files else mask for mask in listed],
            "mask_files": {file.stem: file.expanduser() for file in files.values()},
        }

    @model_validator(mode="after")
    def _check_datasets(self) -> Self:
        for name in self.datasets:
            if name in RESERVED_NAMES or name.removesuffix("_dev") in self.datasets.keys() - {name}:
                raise ValueError(f"datasets: the name {name!r} is taken. Choose another.")
        for name in (*self.train_on, *self.evaluate_on):
            if problem := self._missing_files(
                name, catalog.evaluation_sets().get(name, (name,))[0]
            ):
                raise ValueError(problem)
        splits = self.splits
        for key, names, split, fix in (
            ("train_on", self.train_on, "train", "Move it to evaluate_on, or give it train pairs"),
            ("evaluate_on", self.evaluate_on, "test", "Give it some, or score its dev split"),
        ):
            for name in names:
                if name in splits and split not in splits[name]:
                    raise ValueError(f"{key}: {name} has no {split} pairs. {fix}.")
        _check("train_on", self.train_on, splits)
        _check("evaluate_on", self.evaluate_on, catalog.evaluation_sets(splits))
        return self

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        _check("masks", self.masks, [*masks.names(), *self.mask_files])
        _check("mask_settings", self.mask_settings, [*masks.names(), *self.mask_files])
        _check("compare", self.compare, self.compare)
        _check("compare", {method for method, _ in self.compared}, self.methods)
        _check("compare", {mask for _, mask in self.compared}, [*masks.names(), *self.mask_files])
        _check("table3", self.table3, published.COLUMNS)
        _check("table3", {column.method for column in self.table3.values()}, self.methods)
        _check("reproduction.masks", self.reproduction.masks, [*masks.names(), *self.mask_files])
        _check("seeds", self.seeds, self.seeds)
        for section, names, resolve in (
            ("mask_settings", [*self.masks, *self.mask_settings], self.settings_of_mask),
            ("methods", self.methods, self.method),
        ):
            for name in names:
                try:
                    resolve(name)
                except ValidationError as error:
                    raise ValueError(explain(error, section, name)) from None
        if PAPER_METHOD in self.methods and self.method(PAPER_METHOD).is_pretrained:
            raise ValueError(f"methods.{PAPER_METHOD} is trained. Give this model another name.")
        for name in self.methods:
            teachers = self.method(name).settings.get("teachers", [])
            _check(f"methods.{name}.teachers", teachers, [*masks.names(), *self.mask_files])
        return self

    def mask_source(self, name: str) -> str:
        """What the registry knows a mask by: its name, or the path of its file."""
        return str(self.mask_files.get(name, name))

    def settings_of_mask(self, name: str) -> StrictSettings:
        by_source = {self.mask_source(mask): values for mask, values in self.mask_settings.items()}
        return masks.settings(self.mask_source(name), by_source)

    def method(self, name: str) -> models.Method:
        config, name = self.at(name)
        values: dict[str, Any] = {"like": name}
        seen: set[str] = set()
        while (name := values.pop("like", None)) is not None:
            if name not in config.methods or name in seen:
                hint = suggest(str(name), config.methods.keys() - seen)
                raise FactmaskError(
                    f"Unknown method {name!r}, or one that is `like` itself. {hint}"
                )
            seen.add(name)
            values = config.methods[name] | values
        return models.Method(model=values.pop("model", ""), settings=values)


def _check(key: str, values: Iterable[Any], known: Collection[Any]) -> None:
    seen = set()
    for value in values:
        if value not in known:
            raise ValueError(f"{key}: unknown name {value!r}. {suggest(value, known)}")
        if value in seen:
            raise ValueError(f"{key}: {value!r} is listed twice. Remove one.")
        seen.add(value)
