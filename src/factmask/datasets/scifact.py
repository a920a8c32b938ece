"""SciFact (Wadden et al. 2020): one pair per claim and abstract that it cites.

The evidence is the whole abstract. Only verifiable claims have rationale sentences, so taking
those would give the label away.
"""

from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel

from factmask.datasets.leaks import without_leaks
from factmask.datasets.pairs import Pair
from factmask.datasets.splitting import split_off
from factmask.datasets.stories import with_stories
from factmask.errors import InputError
from factmask.tables.cells import text_of, texts_of
from factmask.tables.reading import read_records
from factmask.tables.table import known

_LABELS = {"SUPPORT": "SUPPORTS", "CONTRADICT": "REFUTES"}
_DEV_SHARE = 0.2


class _Document(BaseModel):
    doc_id: int
    abstract: list[str]


class _Rationale(BaseModel):
    label: str


class _Claim(BaseModel):
    id: int
    claim: str
    evidence: dict[int, list[_Rationale]]
    cited_doc_ids: list[int]


def read(train: Path, dev: Path, corpus: Path) -> list[Pair]:
    """The official dev set is our test split, since the official test set has no labels."""
    abstracts: dict[int, list[str]] = {}
    for place, document in read_records(corpus, _Document):
        abstract = [text.strip() for text in texts_of(document.abstract, corpus, place)]
        if abstracts.setdefault(document.doc_id, abstract) != abstract:
            problem = f"document {document.doc_id} occurs twice. Give each its own id."
            raise InputError(corpus, place, problem)
    learning, test = (
        with_stories(list(_pairs(path, split, abstracts, corpus)))
        for path, split in ((train, "train"), (dev, "test"))
    )
    return split_off(without_leaks(learning + test), "dev", _DEV_SHARE, "scifact dev")


def _pairs(path: Path, split: str, abstracts: dict[int, list[str]], corpus: Path) -> Iterator[Pair]:
    for place, row in read_records(path, _Claim):
        documents = dict.fromkeys([*row.cited_doc_ids, *row.evidence])
        if not documents:
            raise InputError(path, place, f"claim {row.id} cites nothing. Add its cited_doc_ids.")
        for document in documents:
            if document not in abstracts:
                problem = f"document {document} is not in {corpus}. Use the matching corpus."
                raise InputError(path, place, problem)
            rationales = row.evidence.get(document, [])
            labels = {_LABELS[known(r.label, _LABELS, "label", path, place)] for r in rationales}
            if len(labels) > 1:
                problem = f"document {document} has both labels for claim {row.id}. Keep one."
                raise InputError(path, place, problem)
            label = labels.pop() if labels else "NOT ENOUGH INFO"
            claim = text_of(row.claim, path, place)
            yield Pair(f"{row.id}-{document}", split, "", label, claim, abstracts[document])
