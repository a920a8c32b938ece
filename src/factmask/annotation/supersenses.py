"""The interface of supersense taggers. Each is built once per machine, in the shared cache."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol

from factmask.annotation.settings import SupersenseSettings
from factmask.annotation.text import Text
from factmask.environment import Environment
from factmask.errors import FactmaskError
from factmask.files import digest, digest_of
from factmask.fingerprint import fingerprint
from factmask.progress import say
from factmask.sources.cache import cached
from factmask.sources.receipts import Receipt


class Tagger(Protocol):
    def tag(self, texts: Sequence[Text]) -> list[Text]:
        """The same texts, with their supersenses."""


def open_tagger(about: Mapping[str, Any] | None, environment: Environment) -> Tagger:
    """The tagger that masked pairs or a model record under "supersenses", or the default one."""
    about = about or {}
    settings = SupersenseSettings(**{key: about[key] for key in about.keys() & {"tagger"}})
    sources = [
        Receipt(**about[name]) if name in about else Receipt.issue(name, environment)
        for name in settings.sources
    ]
    folder = _folder(settings, sources, environment)
    if about.get("weights", _weights(folder)) != _weights(folder):
        raise FactmaskError(
            "This code trains a supersense tagger other than the recorded one, so tags would "
            "differ. Run the workflow again, or install the release that recorded it."
        )
    tagger: Tagger = import_module(settings.module).Tagger(folder)
    return tagger


def build_tagger(
    settings: SupersenseSettings, sources: Sequence[Receipt], environment: Environment
) -> dict[str, Any]:
    """Build the tagger unless the cache has it, and return what `open_tagger` needs to know."""
    receipts = {source.name: source.model_dump() for source in sources}
    weights = _weights(_folder(settings, sources, environment))
    return {**settings.model_dump(), **receipts, "weights": weights}


def _folder(
    settings: SupersenseSettings, sources: Sequence[Receipt], environment: Environment
) -> Path:
    def fill(folder: Path) -> None:
        say(f"Building the {settings.tagger} supersense tagger, once for this cache.")
        paths = {source.name: source.locate(environment) for source in sources}
        import_module(settings.module).prepare(folder, **paths)

    code = fingerprint(settings.module)
    key = digest_of([settings.model_dump(), code, {s.name: s.sha256 for s in sources}])
    return cached(environment.cache_dir / "taggers" / f"{key[:12]}-{settings.tagger}", fill)


def _weights(folder: Path) -> list[str]:
    return [digest(file) for file in sorted(folder.glob("*.npy"))]
