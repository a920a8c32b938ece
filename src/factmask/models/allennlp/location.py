"""Where AllenNLP's environment is. workflow/install_allennlp.py builds it."""

from pathlib import Path

from factmask.errors import FactmaskError
from factmask.files import default_cache_dir


def prefix() -> Path:
    return default_cache_dir() / "environments" / "allennlp"


def marker() -> Path:
    """Written last, with the digest of the specification."""
    return prefix() / "installed"


def python() -> Path:
    if not marker().exists():
        raise FactmaskError(
            f"AllenNLP's environment is missing from {prefix()}. Build it with `make allennlp`, "
            "or `python -m factmask.workflow.install_allennlp`."
        )
    return prefix() / "bin" / "python"
