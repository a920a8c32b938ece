"""SNLI pairs, and people's least edits that change their labels (Kaushik et al. 2020)."""

from pathlib import Path

from factmask.datasets.leaks import without_leaks
from factmask.datasets.pairs import Pair
from factmask.datasets.stories import with_stories
from factmask.tables.cells import text_of
from factmask.tables.reading import read_rows
from factmask.tables.table import Table, known

_LABELS = {"entailment": "SUPPORTS", "contradiction": "REFUTES", "neutral": "NOT ENOUGH INFO"}


def read(*files: Path) -> list[Pair]:
    """The original and the revised file of train, then of dev, then of test."""
    pairs = []
    for place, split in enumerate(("train", "dev", "test")):
        own: list[Pair] = []
        for path in files[2 * place : 2 * place + 2]:
            for row in read_rows(Table(path, ["sentence2", "sentence1", "gold_label"])):
                claim, evidence, label = (text_of(cell, path, row.place) for cell in row.values)
                label = _LABELS[known(label, _LABELS, "label", path, row.place)]
                own.append(Pair(f"{split}-{len(own) + 1}", split, "", label, claim, [evidence]))
        pairs += with_stories(own)
    return without_leaks(pairs)
