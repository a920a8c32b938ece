"""Getting one download from its mirrors."""

import shutil
import tarfile
import time
import zipfile
from pathlib import Path

import pooch
import requests
from rattler import Channel, package_streaming
from urllib3.exceptions import MaxRetryError

from factmask.progress import say
from factmask.sources.cache import DownloadError
from factmask.sources.manifest import STANZA_PROCESSORS, STANZA_RESOURCES_VERSION, Download

PAUSES_BEFORE_RETRY = (1.0, 3.0)
_CONNECT_AND_READ_TIMEOUTS = (5, 60)

pooch.get_logger().setLevel("WARNING")


def download_into(folder: Path, download: Download) -> None:
    failures = []
    for mirror in download.mirrors:
        address = f"{_resolve(mirror)}/{download.name}"
        if failure := _try_mirror(address, download, folder):
            failures.append(f"  {address}: {failure}")
            continue
        if download.keep:
            _unpack(folder / download.name, download.keep)
        return
    raise DownloadError("\n".join(failures))


def download_stanza_into(folder: Path) -> None:
    import stanza

    try:
        stanza.download(
            "en",
            model_dir=str(folder),
            processors=STANZA_PROCESSORS,
            resources_version=STANZA_RESOURCES_VERSION,
        )
    except Exception as error:  # its HTTP clients share no narrower base class
        raise DownloadError(f"  Stanza's downloader: {error}") from error


def _resolve(mirror: str) -> str:
    channel, is_conda, subdir = mirror.partition("::")
    return f"{Channel(channel).base_url}{subdir}" if is_conda else mirror


def _try_mirror(address: str, download: Download, folder: Path) -> str | None:
    """Download with retries. Returns the reason if that fails."""
    downloader = pooch.HTTPDownloader(
        progressbar=True, timeout=_CONNECT_AND_READ_TIMEOUTS, chunk_size=1 << 20
    )
    for pause in (*PAUSES_BEFORE_RETRY, None):
        try:
            pooch.retrieve(address, download.checksum, download.name, folder, downloader=downloader)
        except requests.HTTPError as error:
            failure = f"HTTP status {error.response.status_code}"
            if error.response.status_code < 500 and error.response.status_code != 429:
                break
        except requests.RequestException as error:
            if error.args and isinstance(error.args[0], MaxRetryError):
                return "no connection"  # not retried, so that an offline run stops at once
            failure = "the transfer broke off"
        except ValueError:
            failure = "the file has the wrong checksum"
        else:
            return None
        if pause is not None:
            time.sleep(pause)
    return failure


def _unpack(archive: Path, keep: tuple[str, ...]) -> None:
    """Replace the archive by the folders to keep."""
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
