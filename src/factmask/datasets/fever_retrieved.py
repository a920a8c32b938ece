"""FEVER's dev claims with evidence that a system retrieved, for all three labels alike."""

from collections.abc import Iterator
from pathlib import Path

from factmask.datasets.labels import LABEL_SPACES
from factmask.datasets.pairs import Pair
from factmask.datasets.treebank import unescape
from factmask.tables.cells import text_of, texts_of
from factmask.tables.reading import read_rows
from factmask.tables.table import Table, known


def read(path: Path) -> Iterator[Pair]:
    for row in read_rows(Table(path, ["id", "label", "claim", "evidence"])):
        key, label, claim = (text_of(cell, path, row.place) for cell in row.values[:3])
        label = known(label, LABEL_SPACES["fever"].labels, "label", path, row.place)
        evidence = list(map(unescape, texts_of(row.values[3], path, row.place)))
        yield Pair(key, "test", key, label, claim, evidence)
