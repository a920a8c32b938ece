"""The versions of what this process has loaded."""

import platform
import sys
from importlib.metadata import distributions
from pathlib import Path

from factmask import __version__


def loaded_libraries() -> dict[str, str]:
    loaded = {"py_rattler" if name == "rattler" else name for name in sys.modules}
    versions = {}
    for distribution in distributions():
        # The folder's name spares us parsing the metadata of every installed package.
        folder = getattr(distribution, "_path", Path()).name
        if (name := folder.partition("-")[0].lower()) in loaded:
            versions[name] = distribution.version
    versions["factmask"] = __version__
    return {"python": platform.python_version(), **dict(sorted(versions.items()))}
