"""Finding a source by name, and receipts that say which content a run used.

A name is a data file of the manifest (`fnc/train_bodies.csv`), a model of the manifest
(`glove`), or the path of a user's own file or folder.
"""

import gzip
import hashlib
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from pydantic import Field

from factmask.environment import Environment
from factmask.errors import FactmaskError, InputError, suggest
from factmask.files import digest, read_json
from factmask.settings import StrictSettings
from factmask.sources import manifest, stanza_models
from factmask.sources.cache import fetch, is_fetched
from factmask.sources.transfer import DownloadError

SAMPLE_DIR = Path(__file__).parent / "sample"

Status = Literal["official", "unofficial", "sample"]


class Receipt(StrictSettings):
    name: str
    sha256: str
    status: Status
    pin: stanza_models.Pin | None = Field(None, exclude_if=lambda pin: pin is None)

    @classmethod
    def issue(cls, name: str, environment: Environment) -> "Receipt":
        """Fetch the source if need be, and record its content."""
        local = local_path(name, environment)
        sha256 = digest(path := local or _download(name, environment))
        status = "official" if local is None else _status(name, local, sha256)
        pin = stanza_models.pin_of(path) if name == manifest.STANZA_MODELS else None
        return cls(name=name, sha256=sha256, status=status, pin=pin)

    @classmethod
    def read(cls, path: Path) -> "Receipt":
        return cls(**read_json(path))

    def locate(self, environment: Environment) -> Path:
        """The source's path, which is checked to hold the recorded content."""
        local = local_path(self.name, environment)
        path = local or _download(self.name, environment, self)
        if digest(path) != self.sha256:
            fix = (
                "Restore it, or run the workflow again to use the new content."
                if local
                else f"Delete its folder in {environment.cache_dir / 'downloads'} to fetch it anew."
            )
            raise InputError(path, None, f"differs from the {self.name} that was recorded. {fix}")
        return path


def local_path(name: str, environment: Environment) -> Path | None:
    """The user's own copy of a source, or None if it is downloaded."""
    if name in manifest.DATA:
        return _in_data_dir(name, environment.data_dir) if environment.data_dir else None
    if name in manifest.MODELS or name == manifest.STANZA_MODELS:
        return None
    path = Path(name).expanduser()
    if not path.exists():
        hint = suggest(name, [*manifest.MODELS, manifest.STANZA_MODELS])
        raise FactmaskError(f"{name!r} is neither a known download nor an existing path. {hint}")
    return path


def expected_content(name: str, environment: Environment) -> str:
    """What identifies a source's content before anything is downloaded."""
    if local := local_path(name, environment):
        return f"sha256:{digest(local)}"
    if name == manifest.STANZA_MODELS:
        return f"{manifest.STANZA_RESOURCES_VERSION} {manifest.STANZA_PROCESSORS}"
    return manifest.MANIFEST[name][0].download.checksum


def megabytes_to_download(name: str, environment: Environment) -> int:
    is_here = local_path(name, environment) or (
        stanza_models.default_entry(environment.cache_dir).exists()
        if name == manifest.STANZA_MODELS
        else is_fetched(manifest.MANIFEST[name], environment.cache_dir)
    )
    return 0 if is_here else manifest.MEGABYTES.get(name, 3)


def status_of(files: Mapping[str, str]) -> str:
    """Data is only as official as its least official file."""
    return min(files.values(), key=("sample", "unofficial", "official").index)


def is_available(name: str, environment: Environment) -> bool:
    """Whether a data file is in `data_dir` or, without one, can be downloaded."""
    data_dir = environment.data_dir
    return bool(_copies(name, data_dir) if data_dir else manifest.DATA[name])


def _copies(name: str, data_dir: Path) -> list[Path]:
    return [path for path in (data_dir / name, data_dir / f"{name}.gz") if path.is_file()]


def _in_data_dir(name: str, data_dir: Path) -> Path:
    found = _copies(name, data_dir)
    if not found:
        raise FactmaskError(
            f"data_dir has no {name}: looked for {(data_dir / name).resolve()}, also with .gz. "
            "Put the file there or correct data_dir, which is relative to the working directory."
        )
    if len(found) > 1 and _unzipped_digest(found[1]) != digest(found[0]):
        raise FactmaskError(f"{found[0]} and {found[1]} differ. Remove one of them.")
    return found[0]


def _download(name: str, environment: Environment, recorded: Receipt | None = None) -> Path:
    cache_dir = environment.cache_dir
    try:
        if name != manifest.STANZA_MODELS:
            origins = manifest.MANIFEST[name]
            same = [origin for origin in origins if recorded and origin.sha256 == recorded.sha256]
            return fetch(same or origins, cache_dir)
        if recorded:
            return stanza_models.recorded_models(recorded.sha256, recorded.pin, cache_dir)
        return stanza_models.default_models(cache_dir)
    except DownloadError as error:
        fix = (
            f"Check the network, or put the file at DIR/{name} and pass --config data_dir=DIR."
            if name in manifest.DATA
            else "Check the network, or point cache_dir at a cache filled on another machine "
            "(data_dir replaces only the data sets)."
        )
        raise DownloadError(f"Could not download {name}.\n{error}\n{fix}") from error


def _status(name: str, path: Path, sha256: str) -> Status:
    if name not in manifest.DATA:
        return "unofficial"
    if path.name == f"{Path(name).name}.gz":
        sha256 = _unzipped_digest(path)
    if any(origin.sha256 == sha256 for origin in manifest.DATA[name]):
        return "official"
    sample = SAMPLE_DIR / name
    return "sample" if sample.exists() and digest(sample) == sha256 else "unofficial"


def _unzipped_digest(path: Path) -> str:
    try:
        with gzip.open(path) as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(
            path, None, f"is not a whole gzip file ({error}). Copy it again."
        ) from None
