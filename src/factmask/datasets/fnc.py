"""The Fake News Challenge (FNC-1): headlines are claims, and article bodies are evidence."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from factmask.datasets.labels import STANCES
from factmask.datasets.leaks import without_leaks
from factmask.datasets.pairs import Pair
from factmask.datasets.settings import FncSettings
from factmask.datasets.splitting import split_off_dev
from factmask.datasets.stories import with_stories
from factmask.errors import InputError
from factmask.tables.cells import as_key, text_of
from factmask.tables.reading import read_rows
from factmask.tables.table import Table, known


def read(*files: Path, **settings: Any) -> list[Pair]:
    """The stances and bodies of training, then those of the competition, which are our test."""
    return with_dev(check(*files), FncSettings(**settings))


def check(*files: Path) -> list[Pair]:
    return [*read_pairs(files[0], files[1], "train"), *read_pairs(files[2], files[3], "test")]


def read_pairs(stances: Path, bodies: Path, split: str) -> list[Pair]:
    """One pair per row of `stances`. Repeated rows stay: the official score counts them."""
    body_by_id = _read_bodies(bodies)
    pairs: list[Pair] = []
    for place, (headline, body_id, stance) in _texts(stances, "Headline", "Body ID", "Stance"):
        body = body_by_id.get(as_key(body_id))
        if body is None:
            problem = f"body {body_id!r} is not in {bodies}. Use the matching file of bodies."
            raise InputError(stances, place, problem)
        label = known(stance, STANCES, "label", stances, place)
        pairs.append(Pair(f"{split}-{len(pairs) + 1}", split, "", label, headline, [body]))
    return with_stories(pairs)


def with_dev(pairs: list[Pair], settings: FncSettings) -> list[Pair]:
    """Move a share of the training pairs to `dev`."""
    return split_off_dev(without_leaks(pairs), settings.dev_share, settings.dev_split, "fnc dev")


def _read_bodies(path: Path) -> dict[str, str]:
    bodies: dict[str, str] = {}
    for place, (body_id, body) in _texts(path, "Body ID", "articleBody"):
        if bodies.setdefault(as_key(body_id), body) != body:
            raise InputError(
                path, place, f"body {body_id} occurs twice. Give each body its own id."
            )
    return bodies


def _texts(path: Path, *columns: str) -> Iterator[tuple[str, list[str]]]:
    for row in read_rows(Table(path, columns, fix=f"The header must name {', '.join(columns)}.")):
        yield row.place, [text_of(cell, path, row.place) for cell in row.values]
