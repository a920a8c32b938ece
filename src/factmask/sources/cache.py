"""The download cache that all runs share. An entry appears whole or not at all."""

from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryFile

from filelock import FileLock

from factmask.errors import FactmaskError, InputError
from factmask.files import atomic, digest, write_text
from factmask.sources.manifest import Download, Origin
from factmask.sources.transfer import DownloadError, download_into


def cached(entry: Path, fill: Callable[[Path], None]) -> Path:
    """The folder `entry`, filled first if it is missing. Other processes wait for that."""
    seal = entry.with_name(f".{entry.name}.sha256")
    if not entry.exists():
        _check_writable(entry.parent)
        with FileLock(entry.with_name(f".{entry.name}.lock")):
            if not entry.exists():
                with atomic(entry) as partial:
                    partial.mkdir()
                    fill(partial)
                    write_text(seal, digest(partial))
    if seal.exists() and seal.read_text() != digest(entry):
        raise InputError(entry, None, "was changed after its download. Delete it to fetch it anew.")
    return entry


def fetch(origins: Sequence[Origin], cache_dir: Path) -> Path:
    """The source's path in the cache, downloaded from the first origin that works."""
    failures = []
    for origin in sorted(origins, key=lambda one: not _entry(one.download, cache_dir).exists()):
        try:
            return _fill_entry(origin.download, cache_dir) / (origin.folder or origin.download.name)
        except DownloadError as error:
            failures.append(str(error))
    raise DownloadError("\n".join(failures))


def _check_writable(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise FactmaskError(
            f"Cannot write to the cache at {folder} ({error.strerror}). Set FACTMASK_CACHE, or "
            "cache_dir in the config, to a folder that you can write to."
        ) from None


def is_fetched(origins: Sequence[Origin], cache_dir: Path) -> bool:
    return any(_entry(origin.download, cache_dir).exists() for origin in origins)


def _entry(download: Download, cache_dir: Path) -> Path:
    return cache_dir / "downloads" / f"{download.checksum.partition(':')[2][:12]}-{download.name}"


def _fill_entry(download: Download, cache_dir: Path) -> Path:
    entry = _entry(download, cache_dir)
    partial = cache_dir / "partial" / entry.name
    return cached(entry, lambda folder: download_into(folder, download, partial))
