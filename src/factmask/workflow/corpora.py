"""The gold corpora that measure annotation. They are never downloaded, so they need `data_dir`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args

from factmask.annotation.settings import SupersenseSettings
from factmask.errors import FactmaskError
from factmask.workflow.planning import plain_errors

TAGGERS = get_args(SupersenseSettings.model_fields["tagger"].annotation)
TAGGER_MODULES = [SupersenseSettings(tagger=name).module for name in TAGGERS]


def corpus(name: str, data_dir: Path | None) -> Callable[[Any], str]:
    """An input function, so that only a run which asks for the measure needs the file."""

    def path(wildcards: Any) -> str:
        if data_dir and (data_dir / name).is_file():
            return str(data_dir / name)
        with plain_errors():
            raise FactmaskError(
                f"This measure needs {name} in data_dir. Put it at DIR/{name} and pass "
                "--config data_dir=DIR; docs/annotation.md says where it comes from."
            )

    return path
