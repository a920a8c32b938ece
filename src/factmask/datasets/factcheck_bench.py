"""Factcheck-Bench (Wang et al. 2024): claims from a language model's answers, and web passages."""

from pathlib import Path

from factmask.datasets.pairs import Pair
from factmask.datasets.stories import with_stories
from factmask.tables.cells import text_of
from factmask.tables.reading import read_rows
from factmask.tables.table import Table, known

# Evidence for only a part of a claim does not verify it.
_LABELS = {
    "completely-support": "SUPPORTS",
    "refute": "REFUTES",
    "partially-support": "NOT ENOUGH INFO",
    "irrelevant": "NOT ENOUGH INFO",
}


def read(path: Path) -> list[Pair]:
    pairs = []
    for number, row in enumerate(read_rows(Table(path, ["claim", "evidence", "stance"])), 1):
        claim, evidence, stance = (text_of(cell, path, row.place) for cell in row.values)
        label = _LABELS[known(stance, _LABELS, "label", path, row.place)]
        pairs.append(Pair(str(number), "test", "", label, claim, [evidence]))
    return with_stories(pairs)
