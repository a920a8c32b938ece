"""Climate-FEVER (Diggelmann et al. 2020): real claims, each with five labelled sentences."""

from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel, Field

from factmask.datasets.labels import LABEL_SPACES
from factmask.datasets.pairs import Pair
from factmask.progress import say
from factmask.tables.cells import text_of, texts_of
from factmask.tables.reading import read_records
from factmask.tables.table import known

_LABELS = LABEL_SPACES["fever"].labels


class _Sentence(BaseModel):
    evidence: str
    evidence_label: str


class _Claim(BaseModel):
    claim_id: str | int
    claim: str
    claim_label: str
    evidences: list[_Sentence] = Field(min_length=1)


def read(path: Path) -> Iterator[Pair]:
    """`test` has one pair per sentence, and `claims` one per claim that is not DISPUTED."""
    disputed = 0
    for place, row in read_records(path, _Claim):
        key, claim = str(row.claim_id), text_of(row.claim, path, place)
        texts = texts_of([sentence.evidence for sentence in row.evidences], path, place)
        for number, (sentence, text) in enumerate(zip(row.evidences, texts, strict=True), 1):
            label = known(sentence.evidence_label, _LABELS, "label", path, place)
            yield Pair(f"{key}-{number}", "test", key, label, claim, [text])
        verdict = known(row.claim_label, [*_LABELS, "DISPUTED"], "label", path, place)
        if verdict == "DISPUTED":
            disputed += 1
        else:
            yield Pair(key, "claims", key, verdict, claim, texts)
    say(f"{path}: {disputed:,} DISPUTED claims count only sentence by sentence.")
