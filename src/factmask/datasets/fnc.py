"""The Fake News Challenge (FNC-1): headlines are claims, and article bodies are evidence."""

from pathlib import Path
from typing import Any

from factmask.datasets.labels import STANCES
from factmask.datasets.leaks import without_leaks
from factmask.datasets.pairs import Pair
from factmask.datasets.settings import FncSettings
from factmask.datasets.splitting import split_off_dev
from factmask.datasets.stories import with_stories
from factmask.tables.cells import text_of
from factmask.tables.reading import read_rows
from factmask.tables.table import Table, known


def read(*files: Path, **settings: Any) -> list[Pair]:
    """The stances and bodies of training, then those of the competition, which are our test."""
    return with_dev(check(*files), FncSettings(**settings))


def check(*files: Path) -> list[Pair]:
    return [*read_pairs(files[0], files[1], "train"), *read_pairs(files[2], files[3], "test")]


def read_pairs(stances: Path, bodies: Path, split: str) -> list[Pair]:
    """One pair per row of `stances`. Repeated rows stay: the official score counts them."""
    fix = "The header must name Headline, Body ID, Stance."
    table = Table(stances, ["Headline", "Body ID", "Stance"], fix=fix, bodies=bodies)
    pairs: list[Pair] = []
    for row in read_rows(table):
        headline, body, stance = (text_of(cell, stances, row.place) for cell in row.values)
        label = known(stance, STANCES, "label", stances, row.place)
        pairs.append(Pair(f"{split}-{len(pairs) + 1}", split, "", label, headline, [body]))
    return with_stories(pairs)


def with_dev(pairs: list[Pair], settings: FncSettings) -> list[Pair]:
    """Move a share of the training pairs to `dev`."""
    return split_off_dev(without_leaks(pairs), settings.dev_share, settings.dev_split, "fnc dev")
