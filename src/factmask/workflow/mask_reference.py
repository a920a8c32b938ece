"""How masked pairs and model folders name their mask."""

from pathlib import Path

from factmask.masking import registry
from factmask.workflow.fingerprint import fingerprint


def reference(mask: str) -> str:
    """A user's mask carries the fingerprint of its code, which a model then asks for."""
    return mask if mask in registry.built_in() else f"{mask}#{code_of(mask)}"


def code_of(mask: str) -> str:
    file = registry.module_name(mask)
    return fingerprint(file)[Path(file).name]
