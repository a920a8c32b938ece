"""Symmetric FEVER (Schuster et al. 2019), where each claim occurs with both labels."""

from collections.abc import Iterator
from pathlib import Path

from factmask.datasets.labels import LABEL_SPACES
from factmask.datasets.pairs import Pair
from factmask.datasets.stories import with_stories
from factmask.datasets.treebank import unescape
from factmask.tables.cells import text_of
from factmask.tables.reading import read_rows
from factmask.tables.table import Table, known


def read(generated: Path, dev: Path) -> list[Pair]:
    """The generated pairs of version 0.1 are `test`, and the dev set of version 0.2 is `dev`."""
    return [
        *with_stories(list(_pairs(generated, "evidence_sentence", "test"))),
        *with_stories(list(_pairs(dev, "evidence", "dev"))),
    ]


def _pairs(path: Path, evidence_column: str, split: str) -> Iterator[Pair]:
    for row in read_rows(Table(path, ["id", "label", "claim", evidence_column])):
        key, label, claim, evidence = (text_of(cell, path, row.place) for cell in row.values)
        label = known(label, LABEL_SPACES["binary"].labels, "label", path, row.place)
        yield Pair(key, split, "", label, unescape(claim), [unescape(evidence)])
