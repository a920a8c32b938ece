"""FEVER's Wikipedia dump, streamed from its zip one member at a time."""

import gzip
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import polars as pl

from factmask.datasets.treebank import unescape
from factmask.errors import InputError
from factmask.progress import track

_PAGE_SCHEMA = {"id": pl.String, "text": pl.String, "lines": pl.String}
_HAS_SENTENCE = r"(?m)^[0-9]+\t *[^\s]"


def read_pages(dump: Path) -> Iterator[pl.DataFrame]:
    """Frames of `number`, `id`, `text` and `lines`: the pages with a sentence, counted from 0."""
    count = 0
    for name, content in _members(dump):
        try:
            pages = pl.read_ndjson(content, schema=_PAGE_SCHEMA)
        except pl.exceptions.PolarsError as error:
            problem = f"broken JSON Lines ({error}). Download the dump again."
            raise InputError(dump, name, problem) from None
        pages = pages.filter(pl.col("id") != "", pl.col("lines").str.contains(_HAS_SENTENCE))
        yield pages.with_columns(pl.col("id").str.normalize("NFC")).with_row_index("number", count)
        count += len(pages)
    if not count:
        raise InputError(
            dump, None, "holds no pages. It must have wiki-pages/wiki-NNN.jsonl files."
        )


def page_id(title: str) -> str:
    """Claims spell titles in NFD, and the dump in NFC."""
    return unicodedata.normalize("NFC", title)


def sentences(lines: str) -> dict[int, str]:
    """A page's sentences by their stated numbers, without empty ones and link columns."""
    found = {}
    for row in lines.split("\n"):
        number, sentence, *_links = (*row.split("\t", 2), "")
        if number.isdecimal() and sentence.strip():
            found[int(number)] = unescape(sentence.strip())
    return found


def _members(dump: Path) -> Iterator[tuple[str, bytes]]:
    opener = gzip.open if dump.suffix == ".gz" else open
    try:
        with opener(dump, "rb") as file, zipfile.ZipFile(file) as archive:
            # `match` passes over the binary twins, __MACOSX/wiki-pages/._wiki-NNN.jsonl.
            names = [n for n in archive.namelist() if PurePosixPath(n).match("wiki-*.jsonl")]
            for name in track(sorted(names), f"Reading {dump.name}"):
                yield name, archive.read(name)
    except (zipfile.BadZipFile, zlib.error) as error:
        problem = f"is not a whole zip file ({error}). Download it again."
        raise InputError(dump, None, problem) from None
