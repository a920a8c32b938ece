"""Getting one download from its mirrors. A transfer that breaks off is resumed."""

import hashlib
import shutil
import tarfile
import time
import zipfile
from pathlib import Path

from factmask import __version__
from factmask.errors import FactmaskError
from factmask.progress import say
from factmask.sources.manifest import Download

PAUSES_BEFORE_RETRY = (1.0, 3.0)
_CONNECT_AND_READ_TIMEOUTS = (5, 60)


class DownloadError(FactmaskError):
    """No mirror gave the right file. The message has one line per mirror."""


def download_into(folder: Path, download: Download, partial: Path) -> None:
    """`partial` holds the bytes so far, and outlives a failure."""
    failures = []
    partial.parent.mkdir(parents=True, exist_ok=True)
    for mirror in download.mirrors:
        address = f"{_resolve(mirror)}/{download.name}"
        if failure := _try_mirror(address, download.checksum, partial):
            failures.append(f"  {address}: {failure}")
            continue
        shutil.move(partial, folder / download.name)
        if download.keep:
            _unpack(folder / download.name, download.keep)
        return
    raise DownloadError("\n".join(failures))


def _resolve(mirror: str) -> str:
    from rattler import Channel  # slow to import, like the others below

    channel, is_conda, subdir = mirror.partition("::")
    return f"{Channel(channel).base_url}{subdir}" if is_conda else mirror


def _try_mirror(address: str, checksum: str, partial: Path) -> str | None:
    """Returns the reason if it fails. An attempt that gets further does not count as a retry."""
    import requests
    from urllib3.exceptions import MaxRetryError

    pauses, furthest = list(PAUSES_BEFORE_RETRY), _size(partial)
    while True:
        try:
            _append(address, partial)
        except requests.HTTPError as error:
            failure = f"HTTP status {error.response.status_code}"
            if error.response.status_code < 500 and error.response.status_code != 429:
                return failure
        except requests.RequestException as error:
            if error.args and isinstance(error.args[0], MaxRetryError):
                return "no connection"  # not retried, so that an offline run stops at once
            failure = "the transfer broke off"
        else:
            algorithm, _, expected = checksum.partition(":")
            with partial.open("rb") as file:
                if hashlib.file_digest(file, algorithm).hexdigest() == expected:
                    return None
            partial.unlink()
            failure = "the file has the wrong checksum"
        if _size(partial) > furthest:
            furthest = _size(partial)
        elif pauses:
            time.sleep(pauses.pop(0))
        else:
            return failure


def _append(address: str, partial: Path) -> None:
    import requests
    from tqdm import tqdm

    have = _size(partial)
    headers = {
        "User-Agent": f"factmask/{__version__}",  # Zenodo refuses a library's own
        "Accept-Encoding": "identity",
        **({"Range": f"bytes={have}-"} if have else {}),
    }
    timeout = _CONNECT_AND_READ_TIMEOUTS
    with requests.get(address, headers=headers, stream=True, timeout=timeout) as response:
        if have and response.status_code == 416:  # nothing is missing
            return
        response.raise_for_status()
        have *= response.status_code == 206
        total = have + int(response.headers.get("Content-Length", 0))
        bar = tqdm(total=total, initial=have, unit="B", unit_scale=True, mininterval=2)
        with bar, partial.open("ab" if have else "wb") as file:
            for chunk in response.iter_content(1 << 16):
                bar.update(file.write(chunk))


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _unpack(archive: Path, keep: tuple[str, ...]) -> None:
    """Replace the archive by the folders to keep."""
    from rattler import package_streaming

    say(f"Unpacking {archive.name}")
    folder, prefixes = archive.parent, tuple(f"{name}/" for name in keep)
    if archive.suffix == ".zip":
        with zipfile.ZipFile(archive) as zipped:
            zipped.extractall(folder, [n for n in zipped.namelist() if n.startswith(prefixes)])
    elif archive.suffix == ".conda":
        everything = folder / "everything"
        package_streaming.extract(archive, everything)
        for name in keep:
            shutil.move(everything / name, folder / name)
        shutil.rmtree(everything)
    else:
        with tarfile.open(archive) as tar:
            tar.extractall(folder, (m for m in tar if m.name.startswith(prefixes)), filter="data")
    archive.unlink()
