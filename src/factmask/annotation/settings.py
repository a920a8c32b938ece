"""Which annotator and supersense tagger to use."""

from pathlib import Path
from typing import Literal, Self

from factmask.errors import FactmaskError, suggest
from factmask.settings import StrictSettings
from factmask.sources.manifest import MODELS, STANZA_MODELS

_DEFAULT_MODELS = {"stanza": STANZA_MODELS, "spacy": "en_core_web_md"}


class AnnotatorSettings(StrictSettings):
    backend: Literal["stanza", "spacy"] = "stanza"
    model: str | None = None  # a name from the manifest, or a folder
    tidy: bool = True  # remove what copying leaves in a text, and give headlines ordinary case

    @classmethod
    def named(cls, name: str) -> Self:
        """From a back end's name, a spaCy pipeline's name, or a folder of either's models."""
        if name in _DEFAULT_MODELS:
            return cls.model_validate({"backend": name})
        pipelines, folder = (
            [m for m in MODELS if m.startswith("en_core_web")],
            Path(name).expanduser(),
        )
        if name not in pipelines and not folder.is_dir():
            hint = suggest(name, [*_DEFAULT_MODELS, *pipelines])
            raise FactmaskError(f"{name!r} is neither a known annotator nor a folder. {hint}")
        is_stanza = name not in pipelines and (folder / "resources.json").exists()
        return cls(backend="stanza" if is_stanza else "spacy", model=name)

    @property
    def source(self) -> str:
        return self.model or _DEFAULT_MODELS[self.backend]


class SupersenseSettings(StrictSettings):
    tagger: Literal["contextual", "first_sense"] = "contextual"

    @property
    def module(self) -> str:
        """It has `prepare(folder, **sources)`, and `Tagger(folder)`."""
        name = "contextual.tagger" if self.tagger == "contextual" else self.tagger
        return f"factmask.annotation.{name}"

    @property
    def sources(self) -> list[str]:
        return ["wordnet", "semcor"] if self.tagger == "contextual" else ["wordnet"]
