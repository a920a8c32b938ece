"""Where the Snakefile and its companions are: in the installed package, or in the checkout."""

from pathlib import Path

_PACKAGE_DIR = Path(__file__).parents[1]
_INSTALLED = _PACKAGE_DIR / "bundle"

BUNDLE_DIR = _INSTALLED if _INSTALLED.is_dir() else _PACKAGE_DIR.parents[1]
PRESETS_DIR = BUNDLE_DIR / "workflow" / "presets"
