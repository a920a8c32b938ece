"""Stanza's English models. Its list of them changes upstream, so a receipt pins those it used."""

import re
from pathlib import Path
from typing import Any

from factmask.files import digest, read_json, write_json
from factmask.sources.cache import cached
from factmask.sources.manifest import STANZA_MODELS, STANZA_PROCESSORS, STANZA_RESOURCES_VERSION
from factmask.sources.transfer import DownloadError

Pin = dict[str, Any]  # the English part of resources.json, with only the models in use

_ENTRY = f"{STANZA_MODELS}-{STANZA_RESOURCES_VERSION}"
_LIST = "resources.json"
_FAST = "default_fast"  # it has no character language models, which are slow on a CPU


def default_entry(cache_dir: Path) -> Path:
    return cache_dir / "downloads" / f"{_ENTRY}-{STANZA_PROCESSORS.replace(',', '-')}"


def default_models(cache_dir: Path) -> Path:
    """The models of Stanza's fast package, as it was when this cache first needed them."""

    def fill(folder: Path) -> None:
        _trim(folder, _download(folder, None, _FAST), _FAST)

    return cached(default_entry(cache_dir), fill)


def pin_of(folder: Path) -> Pin:
    return dict(read_json(folder / _LIST)["en"])


def recorded_models(sha256: str, pin: Pin | None, cache_dir: Path) -> Path:
    """The models of a receipt. One without a pin has the checksum of Stanza's whole list."""
    if (default := default_entry(cache_dir)).exists() and digest(default) == sha256:
        return default

    def fill(folder: Path) -> None:
        used = _download(folder, pin)
        if pin:
            _trim(folder, used)

    name = f"{_ENTRY}-{re.sub('[^0-9a-f]', '', sha256)[:12]}" if pin else _ENTRY
    return cached(cache_dir / "downloads" / name, fill)


def _download(folder: Path, pin: Pin | None, bundle: str = "default") -> list[list[str]]:
    """Each processor and package that it fetched. Addresses never come from a pin."""
    import stanza  # slow to import

    version = {"resources_version": STANZA_RESOURCES_VERSION}
    try:
        stanza.resources.common.download_resources_json(str(folder), **version)
        if pin:
            if re.search(r"[/\\]", repr(pin)):
                raise ValueError("a model's name holds a path")
            write_json(folder / _LIST, read_json(folder / _LIST) | {"en": pin})
        used: list[list[str]] = stanza.download(
            "en", str(folder), bundle, STANZA_PROCESSORS, download_json=False, **version
        )
    except Exception as error:  # its HTTP clients share no narrower base class
        raise DownloadError(f"  Stanza's downloader: {error}") from error
    return used


def _trim(folder: Path, used: list[list[str]], bundle: str = "default") -> None:
    """Cut the list to the models in use, as its default, so that the checksum is theirs alone."""
    from stanza.resources.common import get_md5

    listed = pin_of(folder)
    pin: Pin = {"lang_name": "English", "packages": {"default": {}}}
    for processor, package in sorted(map(tuple, used)):
        pin.setdefault(processor, {})[package] = {
            "md5": get_md5(folder / "en" / processor / f"{package}.pt"),
            "dependencies": listed[processor][package].get("dependencies", []),
        }
        if processor in listed["packages"][bundle]:
            pin["packages"]["default"][processor] = listed["packages"][bundle][processor]
    write_json(folder / _LIST, {"en": pin})
