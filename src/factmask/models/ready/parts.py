"""The numbers that `ready` adds to its encoder, and the file that holds them."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
from safetensors import safe_open
from safetensors.numpy import save

from factmask.files import atomic
from factmask.storage import check_version

Parts = Mapping[str, npt.NDArray[np.float32]]

_VERSION = 1


def write_parts(path: Path, parts: Parts, **about: Any) -> None:
    arrays = {name: np.ascontiguousarray(array, np.float32) for name, array in parts.items()}
    with atomic(path) as partial:
        partial.write_bytes(save(arrays, {"factmask": json.dumps({"version": _VERSION, **about})}))


def read_parts(path: Path) -> Parts:
    with safe_open(path, "numpy") as file:
        check_version(path, json.loads(file.metadata()["factmask"])["version"], _VERSION)
        return {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
