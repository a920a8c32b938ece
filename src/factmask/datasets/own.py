"""A user's own data set, as the config describes it."""

import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from factmask.datasets.leaks import without_leaks
from factmask.datasets.own_settings import Layout
from factmask.datasets.pairs import Pair
from factmask.datasets.spellings import IN_A_FILE, Meanings, space_of
from factmask.datasets.splitting import split_off
from factmask.datasets.stances import SKIP
from factmask.datasets.stories import with_stories
from factmask.errors import InputError
from factmask.progress import say
from factmask.tables.cells import as_key, text_of, texts_of
from factmask.tables.reading import read_rows
from factmask.tables.table import Table, plain

SPLITS = {
    "train": "train", "training": "train", "dev": "dev", "development": "dev", "val": "dev",
    "valid": "dev", "validation": "dev", "eval": "dev", "evaluation": "dev", "test": "test",
}  # fmt: skip
_AS_WEIGHTS = {"true": "1", "false": "0"}
_NO_SPLIT = "pass --split none, or set `columns: {split: false}` in the config"


def read_pairs(files: Mapping[str, Path], layout: Layout) -> list[Pair]:
    """`files` has a file per split, or one under the key `file` for all three."""
    given = [pair for part, path in files.items() for pair in _read_file(path, part, layout)]
    given = without_leaks(given, by_story=True)
    present = {pair.split for pair in given}
    storied = {s: iter(with_stories([p for p in given if p.split == s])) for s in present}
    pairs = [next(storied[pair.split]) for pair in given]
    if "file" in files and "test" not in present:
        pairs = split_off(pairs, "test", layout.test_share, "own test")
    if "dev" not in present:
        pairs = split_off(pairs, "dev", layout.dev_share, "own dev")
    return pairs


def require(splits: Iterable[str], pairs: list[Pair], files: Mapping[str, Path]) -> None:
    present = {pair.split for pair in pairs}
    for split in splits:
        if split not in present:
            problem = (
                f"gives no {split} pairs, once those that share a claim, an evidence text or a "
                "story are kept together and copies of test pairs are left out. Add rows with "
                "other texts, or give each split a file of its own."
            )
            if "file" in files:
                problem += f" To ignore a column `split`, {_NO_SPLIT}."
            raise InputError(files.get(split) or next(iter(files.values())), None, problem)
        if split == "train" and all(pair.weight == 0 for pair in pairs if pair.split == split):
            problem = "every training pair has the weight 0. Check `columns.weight`."
            raise InputError(files.get(split) or files["file"], None, problem)


def label_space(pairs: list[Pair], layout: Layout, file: Path) -> str:
    """The chosen label space, or else the first that keeps the pairs' labels apart."""
    labels = sorted({pair.label for pair in pairs} | set(layout.labels.values()) - {SKIP})
    name = space_of(labels, [layout.label_space]) if layout.label_space else space_of(labels)
    if name:
        return name
    problem = f"the labels {', '.join(labels)} do not fit label_space {layout.label_space}."
    raise InputError(file, None, f"{problem} Remove that key.")


def split_column(names: Iterable[str]) -> str | None:
    """The column that gives the splits without being asked to."""
    return next((name for name in names if plain(name) == "split"), None)


def _read_file(path: Path, part: str, layout: Layout) -> Iterator[Pair]:
    columns = {role: name for role, name in layout.columns if name}
    if part in ("dev", "test"):
        columns.pop("weight", None)
    seeks_split = part == "file" and layout.columns.split is None
    fix = (
        "Name your columns with --claim, --evidence and --label, or under `columns` in the config."
    )
    meanings = Meanings(layout.labels, IN_A_FILE)
    skipped = blank = 0
    found_split = None
    bodies = layout.bodies and layout.bodies.expanduser()
    table = Table(path, [*columns.values()], layout.sheet, fix, bodies=bodies)
    for number, row in enumerate(read_rows(table), 1):
        cells = dict(zip(columns, row.values, strict=True))
        if seeks_split and number == 1:
            found_split = split_column(row.cells)
        if found_split:
            cells["split"] = row.cells.get(found_split)
        evidence = texts_of(cells.pop("evidence"), path, row.place)
        text = {role: text_of(cell, path, row.place) for role, cell in cells.items()}
        label = meanings.of(cells["label"], path, row.place)
        if label == SKIP:
            skipped += 1
            continue
        split = "train" if part == "file" else part
        if "split" in text:
            split = SPLITS.get(plain(text["split"]), "")
        if not split:
            raise InputError(path, row.place, _unknown_split(text["split"]))
        blank += not (text["claim"].strip() and any(map(str.strip, evidence)))
        key = as_key(text.get("id", "")) or f"{part}-{number}"
        story = as_key(text.get("story", ""))
        is_weighted = "weight" in text and split == "train"
        weight = _weight(text["weight"], path, row.place) if is_weighted else None
        yield Pair(key, split, story, label, text["claim"], evidence, weight)
    if skipped:
        say(f"{path}: skipped {skipped:,} rows whose label is mapped to `{SKIP}`.")
    if blank:
        say(f"{path}: kept {blank:,} rows whose claim or evidence is blank.")


def _weight(text: str, path: Path, place: str) -> float:
    with suppress(ValueError):
        if 0 <= (weight := float(_AS_WEIGHTS.get(plain(text), text))) < math.inf:
            return weight
    problem = (
        f"the weight {text[:80]!r} is not a number of 0 or more, such as 1 or 0.25. Correct it, or "
        "name another column as `columns.weight`."
    )
    raise InputError(path, place, problem)


def _unknown_split(value: str) -> str:
    return f"unknown split {value[:80]!r}. Use train, dev or test. To have them drawn, {_NO_SPLIT}."
