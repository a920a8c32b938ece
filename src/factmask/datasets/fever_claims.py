"""FEVER's claim files."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

from factmask.datasets.labels import LABEL_SPACES
from factmask.datasets.wiki import page_id
from factmask.errors import InputError
from factmask.tables.cells import text_of
from factmask.tables.reading import read_records
from factmask.tables.table import known

UNVERIFIABLE = "NOT ENOUGH INFO"


class Claim(NamedTuple):
    id: int
    label: str
    text: str
    cited: list[tuple[str, int]]  # page and line, without repeats, in order of first citation
    file: Path
    place: str


class _Row(BaseModel):
    id: int
    label: str
    claim: str
    evidence: list[list[tuple[int | None, int | None, str | None, int | None]]]


def read_claims(*paths: Path) -> list[list[Claim]]:
    """The claims of each file. Texts repeat, so claims are keyed by id across the files."""
    files = [list(_read_file(path)) for path in paths]
    first: dict[int, Claim] = {}
    for path, claims in zip(paths, files, strict=True):
        for claim in claims:
            if (other := first.setdefault(claim.id, claim)) is not claim:
                problem = f"id {claim.id} is also at {other.file}, {other.place}. Ids must differ."
                raise InputError(path, claim.place, problem)
    return files


def _read_file(path: Path) -> Iterator[Claim]:
    for place, row in read_records(path, _Row):
        label = known(row.label, LABEL_SPACES["fever"].labels, "label", path, place)
        cited = dict.fromkeys(
            (page_id(page), line)
            for group in row.evidence
            for _, _, page, line in group
            if page is not None and line is not None
        )
        if label != UNVERIFIABLE and not cited:
            problem = f"claim {row.id} is {label} but cites no sentence. Add its evidence."
            raise InputError(path, place, problem)
        yield Claim(row.id, label, text_of(row.claim, path, place), list(cited), path, place)
