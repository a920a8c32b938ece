"""A user's own data set, as the config describes it."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

from factmask.datasets.cells import as_key, text_of, texts_of
from factmask.datasets.labels import LABEL_SPACES, STANCES_OF
from factmask.datasets.own_settings import SKIP, Layout
from factmask.datasets.pairs import Pair
from factmask.datasets.sampling import draw
from factmask.datasets.stories import split_off
from factmask.datasets.tables.reading import read_rows
from factmask.datasets.tables.table import Table, known, plain
from factmask.errors import InputError
from factmask.progress import say

_SPLITS = {
    "train": "train", "training": "train", "dev": "dev", "development": "dev", "val": "dev",
    "valid": "dev", "validation": "dev", "test": "test",
}  # fmt: skip


def read_pairs(files: Mapping[str, Path], layout: Layout) -> list[Pair]:
    """`files` has a file per split, or one under the key `file` for all three."""
    pairs = [pair for part, path in files.items() for pair in _read_file(path, part, layout)]
    present = {pair.split for pair in pairs}
    if "file" in files and not layout.columns.split:
        pairs = split_off(pairs, "test", layout.test_share, "own test")
    if "dev" not in present:
        pairs = split_off(pairs, "dev", layout.dev_share, "own dev")
    sizes = Counter(pair.split for pair in pairs)
    needed = {"file": ("train", "dev", "test"), "train": ("train", "dev")}
    for part, path in files.items():
        for split in needed.get(part, [part]):
            if not sizes[split]:
                problem = (
                    f"gives no {split} pairs. Add rows with other claims or stories, "
                    "or give each split a file of its own."
                )
                raise InputError(path, None, problem)
    return pairs


def label_space(pairs: list[Pair], layout: Layout, file: Path) -> str:
    """The chosen label space, or else the first that keeps the pairs' labels apart."""
    labels = sorted({pair.label for pair in pairs} | set(layout.labels.values()) - {SKIP})
    names = [layout.label_space] if layout.label_space else ["binary", "fnc", "fever", "supported"]
    for name in names:
        if all(label in LABEL_SPACES[name].covering() for label in labels):
            return name
    problem = f"the labels {', '.join(labels)} do not fit label_space {name}. Remove that key."
    raise InputError(file, None, problem)


def _read_file(path: Path, part: str, layout: Layout) -> Iterator[Pair]:
    columns = layout.columns.model_dump(exclude_none=True)
    fix = "Add it, or name your column under `columns` in the config."
    meanings = _meanings(layout)
    skipped = blank = 0
    for number, row in enumerate(read_rows(Table(path, [*columns.values()], layout.sheet, fix)), 1):
        cells = dict(zip(columns, row.values, strict=True))
        evidence = texts_of(cells.pop("evidence"), path, row.place)
        text = {role: text_of(cell, path, row.place) for role, cell in cells.items()}
        label = meanings.get(plain(as_key(text["label"])))
        if label is None:
            raise InputError(path, row.place, _unknown_label(text["label"], layout))
        if label == SKIP:
            skipped += 1
            continue
        split = "train" if part == "file" else part
        if "split" in text:
            split = _SPLITS[known(text["split"], _SPLITS, "split", path, row.place)]
        blank += not (text["claim"].strip() and any(map(str.strip, evidence)))
        key = as_key(text.get("id", "")) or f"{part}-{number}"
        story = as_key(text.get("story", "")) or _story_of(text["claim"])
        yield Pair(key, split, story, label, text["claim"], evidence)
    if skipped:
        say(f"{path}: skipped {skipped:,} rows whose label is mapped to `{SKIP}`.")
    if blank:
        say(f"{path}: kept {blank:,} rows whose claim or evidence is blank.")


def _story_of(claim: str) -> str:
    words = " ".join(unicodedata.normalize("NFC", claim).casefold().split())
    return f"{draw('story', words):016x}"


def _meanings(layout: Layout) -> dict[str, str]:
    """Our labels by the file's. Ours need no mapping."""
    spellings = {label: label for label in STANCES_OF} | layout.labels
    return {plain(as_key(spelling)): label for spelling, label in spellings.items()}


def _unknown_label(value: str, layout: Layout) -> str:
    mapped = f" (it has {', '.join(map(repr, layout.labels))})" if layout.labels else ""
    return (
        f"unknown label {value[:80]!r}. Correct it, or map it under `labels` in the config{mapped} "
        f"to one of {', '.join([*STANCES_OF, SKIP])}."
    )
