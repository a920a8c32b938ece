"""FEVER's claim files."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, ValidationError

from factmask.datasets.labels import LABEL_SPACES
from factmask.datasets.pairs import checked_text
from factmask.datasets.rows import json_rows, known_label
from factmask.datasets.wiki import page_id
from factmask.errors import InputError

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
        if not claims:
            raise InputError(path, None, "has no claims. Copy it again.")
        for claim in claims:
            if (other := first.setdefault(claim.id, claim)) is not claim:
                problem = f"id {claim.id} is also at {other.file}, {other.place}. Ids must differ."
                raise InputError(path, claim.place, problem)
    return files


def _read_file(path: Path) -> Iterator[Claim]:
    for place, value in json_rows(path):
        try:
            row = _Row.model_validate(value)
        except ValidationError as error:
            fault = error.errors()[0]
            field = ".".join(map(str, fault["loc"])) or "row"
            problem = f"{field}: {fault['msg']}. A row needs FEVER's id, label, claim and evidence."
            raise InputError(path, place, problem) from None
        label = known_label(row.label, LABEL_SPACES["fever"].labels, path, place)
        cited = dict.fromkeys(
            (page_id(page), line)
            for group in row.evidence
            for _, _, page, line in group
            if page is not None and line is not None
        )
        if label != UNVERIFIABLE and not cited:
            problem = f"claim {row.id} is {label} but cites no sentence. Add its evidence."
            raise InputError(path, place, problem)
        yield Claim(row.id, label, checked_text(row.claim, path, place), list(cited), path, place)
