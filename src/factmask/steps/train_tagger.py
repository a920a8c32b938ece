"""Build the supersense tagger in the shared cache, and record which one it is."""

from pathlib import Path

from factmask.annotation.settings import SupersenseSettings
from factmask.annotation.supersenses import build_tagger
from factmask.environment import Environment
from factmask.files import write_json
from factmask.sources.receipts import Receipt


def run(
    sources: list[Path], tagger: Path, settings: SupersenseSettings, environment: Environment
) -> None:
    about = build_tagger(settings, list(map(Receipt.read, sources)), environment)
    write_json(tagger, {"format_version": 1, **about})
