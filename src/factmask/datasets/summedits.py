"""SummEdits (Laban et al. 2023): summaries, each consistent with its document or not."""

from collections.abc import Iterator
from pathlib import Path

from factmask.datasets.pairs import Pair
from factmask.tables.cells import text_of
from factmask.tables.reading import read_rows
from factmask.tables.table import Table, known

_LABELS = {"1": "SUPPORTS", "0": "NOT SUPPORTED"}
_SPLITS = {"evaluation": "dev", "test": "test"}


def read(*files: Path) -> Iterator[Pair]:
    """A file for each kind of document. The summaries of one document are one story."""
    stories: dict[str, str] = {}
    for path in files:
        for row in read_rows(Table(path, ["id", "summary", "doc", "label", "split"])):
            key, summary, document, label, split = (text_of(c, path, row.place) for c in row.values)
            label = _LABELS[known(label, _LABELS, "label", path, row.place)]
            split = _SPLITS[known(split, _SPLITS, "split", path, row.place)]
            yield Pair(key, split, stories.setdefault(document, key), label, summary, [document])
