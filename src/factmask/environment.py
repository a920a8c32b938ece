"""Where a job runs."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from factmask.files import default_cache_dir
from factmask.settings import StrictSettings

Device = Literal["cpu", "cuda"]


class Environment(StrictSettings):
    """Folders and hardware. Changing them makes no output stale."""

    data_dir: Path | None = None
    cache_dir: Path = Field(default_factory=default_cache_dir)
    device: Device = "cpu"
