"""The workflow's config: strict, typed, and checked before any job starts."""

from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, NonNegativeInt, PositiveInt, ValidationError, model_validator

from factmask.annotation.settings import AnnotatorSettings, SupersenseSettings
from factmask.datasets import catalog
from factmask.datasets.settings import FeverSettings, FncSettings
from factmask.environment import Device, Environment
from factmask.errors import FactmaskError, suggest
from factmask.evaluation.settings import AnalysisSettings
from factmask.files import default_cache_dir
from factmask.masking import registry as masks
from factmask.models import registry as models
from factmask.settings import StrictSettings
from factmask.sources.receipts import SAMPLE_DIR

Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$")]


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
    annotator: AnnotatorSettings
    supersenses: SupersenseSettings = SupersenseSettings()
    vectors: str
    masks: list[Name] = Field(min_length=1)
    mask_settings: dict[Name, dict[str, Any]]
    methods: dict[Name, dict[str, Any]]
    compare: list[Name] = Field(min_length=1)
    seeds: list[NonNegativeInt] = Field(min_length=1)
    train_on: list[Name] = Field(min_length=1)
    evaluate_on: list[Name] = Field(min_length=1)
    analysis: AnalysisSettings = AnalysisSettings()

    @classmethod
    def load(cls, values: Mapping[str, Any]) -> Self:
        try:
            return cls.model_validate(dict(values))
        except ValidationError as error:
            raise FactmaskError(f"The config is wrong: {_explain(error)}") from None

    @property
    def environment(self) -> Environment:
        data_dir = self.data_dir or (SAMPLE_DIR if self.sample else None)
        return Environment(
            data_dir=data_dir and data_dir.expanduser(),
            cache_dir=(self.cache_dir or default_cache_dir()).expanduser(),
            device=self.device,
        )

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        _check("masks", self.masks, masks.names())
        _check("mask_settings", self.mask_settings, masks.names())
        _check("compare", self.compare, self.methods)
        _check("seeds", self.seeds, self.seeds)
        _check("train_on", self.train_on, catalog.SPLITS)
        _check("evaluate_on", self.evaluate_on, catalog.evaluation_sets())
        for section, names, resolve in (
            ("mask_settings", self.mask_settings, self.settings_of_mask),
            ("methods", self.methods, self.method),
        ):
            for name in names:
                try:
                    resolve(name)
                except ValidationError as error:
                    raise ValueError(_explain(error, section, name)) from None
        return self

    def settings_of_mask(self, name: str) -> StrictSettings:
        return masks.settings(name, self.mask_settings)

    def method(self, name: str) -> models.Method:
        values = dict(self.methods[name])
        return models.Method(model=values.pop("model", ""), settings=values)


def _check(key: str, values: Iterable[Any], known: Collection[Any]) -> None:
    seen = set()
    for value in values:
        if value not in known:
            raise ValueError(f"{key}: unknown name {value!r}. {suggest(value, known)}")
        if value in seen:
            raise ValueError(f"{key}: {value!r} is listed twice. Remove one.")
        seen.add(value)


def _explain(error: ValidationError, *within: str) -> str:
    lines = []
    for fault in error.errors():
        place = ".".join(map(str, (*within, *fault["loc"])))
        problem = fault["msg"].removeprefix("Value error, ")
        if fault["type"] not in ("value_error", "missing"):
            problem += f", not {fault['input']!r}."
        lines.append(f"{place}: {problem}" if place else problem)
    return "\n".join(lines)
