"""Atomic writes and content digests."""

import glob
import hashlib
import json
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

_REMEMBER_DIGESTS_ABOVE = 8 << 20


def default_cache_dir() -> Path:
    return Path(os.environ.get("FACTMASK_CACHE") or user_cache_path("factmask"))


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a name to write a file or folder under; it becomes `path` only if the block ends."""
    path.parent.mkdir(parents=True, exist_ok=True)
    for left_by_killed_job in path.parent.glob(f".partial-????????-{glob.escape(path.name)}"):
        remove(left_by_killed_job)
    partial = path.with_name(f".partial-{uuid.uuid4().hex[:8]}-{path.name}")
    try:
        yield partial
        if partial.is_dir():
            remove(path)
        partial.replace(path)
    finally:
        remove(partial)


def write_text(path: Path, text: str) -> None:
    with atomic(path) as partial:
        partial.write_text(text, encoding="utf-8")


def write_json(path: Path, value: Any) -> None:
    write_text(path, json.dumps(value, indent=2) + "\n")


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def digest(path: Path) -> str:
    """SHA-256 of a file's content, or of a folder's file names and contents."""
    if path.is_dir():
        files = sorted(file for file in path.rglob("*") if file.is_file())
        return digest_of([(file.relative_to(path).as_posix(), digest(file)) for file in files])
    stat = path.stat()
    if stat.st_size < _REMEMBER_DIGESTS_ABOVE:
        return _hash_file(path)
    # Unlike the modification time, the change time cannot be set back.
    identity = digest_of([stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns])
    memo = default_cache_dir() / "digests" / identity
    with suppress(OSError):
        return memo.read_text()
    value = _hash_file(path)
    with suppress(OSError):  # a read-only cache only costs time
        write_text(memo, value)
    return value


def digest_of(value: Any) -> str:
    """SHA-256 of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def _hash_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
