"""Models by name. They are imported one at a time, so that each has its own fingerprint.

A model is a package of this folder with two modules. `settings` has a class `Settings`, on
`needs.ModelSettings`, and imports nothing slow. `model` is an `interface.ModelCode`. It may add
`light`, with a `load` that is quicker to import, for commands.
The models `ready` and `hf:NAME` are not trained: see the packages `ready` and `hub`.
"""

from importlib import import_module
from pathlib import Path
from typing import Any

from pydantic import ValidationInfo, field_validator

from factmask.augmentation.modules import modules_for
from factmask.errors import suggest
from factmask.models.needs import HUB_PREFIX, READY, ModelSettings, Needs
from factmask.models.ready.settings import ENCODER
from factmask.settings import StrictSettings


def names() -> list[str]:
    return sorted(file.parent.name for file in Path(__file__).parent.glob("*/model.py"))


class Method(StrictSettings):
    """A model with its settings, defaults filled in."""

    model: str
    settings: dict[str, Any]

    @property
    def module(self) -> str:
        if self.model == READY:
            return "factmask.models.ready.verifier"
        own = "hub.classifier" if self.is_pretrained else f"{self.model}.model"
        return f"factmask.models.{own}"

    @property
    def is_pretrained(self) -> bool:
        return self.model == READY or self.model.startswith(HUB_PREFIX)

    @property
    def encoder(self) -> str | None:
        """What it needs from the Hub, or from a folder."""
        if self.is_pretrained:
            return ENCODER if self.model == READY else self.model.removeprefix(HUB_PREFIX)
        return self.settings.get("encoder")

    @property
    def needs(self) -> Needs:
        return _settings_class(self.model).needs

    @property
    def minutes_to_train(self) -> float:
        return float(self.settings.get("epochs", 0) * self.needs.minutes_per_epoch)

    @property
    def trainer(self) -> str | None:
        return self.needs.trainer and f"factmask.training.{self.needs.trainer}"

    def modules(self, *, training: bool) -> list[str]:
        """All that a training, or a prediction, loads by name."""
        trainer = [self.trainer] if training and self.trainer else []
        own = [self.module, _settings_class(self.model).__module__]
        return [*own, *trainer, *modules_for(self.settings, training=training)]

    @property
    def typed_settings(self) -> Any:
        return _settings_class(self.model).model_validate(self.settings)

    @field_validator("model")
    @classmethod
    def _known_model(cls, model: str) -> str:
        known = [*names(), READY, "hf:NAME"]
        if model not in known and not model.startswith(HUB_PREFIX):
            raise ValueError(f"unknown model {model!r}. {suggest(model, known)}")
        return model

    @field_validator("settings")
    @classmethod
    def _with_defaults(cls, values: dict[str, Any], info: ValidationInfo) -> dict[str, Any]:
        if "model" not in info.data:
            return values
        return _settings_class(info.data["model"]).model_validate(values).model_dump(mode="json")


def _settings_class(model: str) -> type[ModelSettings]:
    package = "hub" if model.startswith(HUB_PREFIX) else model
    schema: type[ModelSettings] = import_module(f"factmask.models.{package}.settings").Settings
    return schema
