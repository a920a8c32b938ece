"""Check-COVID (Wang et al. 2023): claims from the news, with sentences of a paper's abstract."""

from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel, Field, NonNegativeInt

from factmask.datasets.pairs import Pair
from factmask.errors import InputError
from factmask.tables.cells import text_of, texts_of
from factmask.tables.reading import read_records
from factmask.tables.table import known

_LABELS = {"SUPPORT": "SUPPORTS", "REFUTE": "REFUTES", "NOTENOUGHINFO": "NOT ENOUGH INFO"}


class _Document(BaseModel):
    cord_id: str
    abstract: list[str]


class _Citation(BaseModel):
    sent_index: NonNegativeInt


class _Claim(BaseModel):
    id: str
    claim: str
    cord_id: str
    label: str
    evidence_set: list[_Citation] = Field(min_length=1)


def read(claims: Path, corpus: Path) -> Iterator[Pair]:
    """The label is of the cited sentences alone: one claim and abstract can have several."""
    abstracts = {
        document.cord_id: (place, document.abstract)
        for place, document in read_records(corpus, _Document)
    }
    for place, row in read_records(claims, _Claim):
        there, abstract = abstracts.get(row.cord_id, ("", []))
        cited = sorted({citation.sent_index for citation in row.evidence_set})
        if cited[-1] >= len(abstract):
            problem = f"{corpus} lacks sentence {cited[-1]} of {row.cord_id}. Use the matching one."
            raise InputError(claims, place, problem)
        label = _LABELS[known(row.label, _LABELS, "label", claims, place)]
        evidence = texts_of([abstract[number] for number in cited], corpus, there)
        yield Pair(row.id, "test", row.cord_id, label, text_of(row.claim, claims, place), evidence)
