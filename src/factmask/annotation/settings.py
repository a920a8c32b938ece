"""Which annotator and supersense tagger to use."""

from typing import Literal

from factmask.settings import StrictSettings
from factmask.sources.manifest import STANZA_MODELS

_DEFAULT_MODELS = {"stanza": STANZA_MODELS, "spacy": "en_core_web_md"}


class AnnotatorSettings(StrictSettings):
    backend: Literal["stanza", "spacy"] = "stanza"
    model: str | None = None  # a name from the manifest, or a folder
    tidy: bool = True  # remove what copying leaves in a text, and give headlines ordinary case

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
