"""A file's bytes or lines, gzipped or not."""

import codecs
import gzip
import io
import re
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from factmask.errors import InputError
from factmask.tables.table import is_gzipped

MAX_ROW_LENGTH = 20_000_000  # characters

_UNDECODABLE = re.compile("[\udc80-\udcff]")


def read_lines(path: Path, *, limited: bool = True) -> Iterator[str]:
    most = MAX_ROW_LENGTH + 1 if limited else -1
    with _open(path) as raw:
        file = io.TextIOWrapper(raw, encoding="utf-8-sig", errors="surrogateescape", newline="")
        for number, line in enumerate(iter(lambda: file.readline(most), ""), 1):
            if len(line) == most:
                problem = f"is longer than the limit of {MAX_ROW_LENGTH:,} characters. Split it."
                raise InputError(path, f"line {number}", problem)
            if not line.isascii() and (stray := _UNDECODABLE.search(line)):
                problem = f"byte {ord(stray[0]) & 0xFF:#x} is not UTF-8. Save the file as UTF-8."
                raise InputError(path, f"line {number}", problem)
            if number == 1 and "\0" in line:
                problem = "has zero bytes, as UTF-16 and binary files do. Save it as UTF-8 text."
                raise InputError(path, "line 1", problem)
            yield line


def first_character(path: Path) -> bytes:
    """The first that is not white space, or a byte-order mark."""
    with _open(path) as file:
        return file.read(1 << 16).removeprefix(codecs.BOM_UTF8).lstrip()[:1]


@contextmanager
def open_seekable(path: Path) -> Iterator[IO[bytes]]:
    """For formats that are read out of order, which is slow in a gzip stream."""
    with _open(path) as file:
        if not is_gzipped(path):
            yield file
            return
        with tempfile.TemporaryFile() as unzipped:
            shutil.copyfileobj(file, unzipped)
            yield unzipped


@contextmanager
def _open(path: Path) -> Iterator[IO[bytes]]:
    try:
        with gzip.open(path) if is_gzipped(path) else path.open("rb") as file:
            yield cast(IO[bytes], file)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        problem = f"is not a whole compressed file ({error}). Copy it again."
        raise InputError(path, None, problem) from None
