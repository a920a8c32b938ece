"""Runs this copy of factmask under any Python that has its dependencies, such as a rule's conda
environment: `python -P launcher.py step ...`."""

import runpy
import sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from pathlib import Path

if __name__ == "__main__":
    # Only our package is taken from its folder, which may be another environment's site-packages.
    spec = PathFinder.find_spec("factmask", [str(Path(__file__).parents[2])])
    assert spec and spec.loader
    sys.modules["factmask"] = module_from_spec(spec)
    spec.loader.exec_module(sys.modules["factmask"])
    runpy.run_module("factmask", run_name="__main__")
