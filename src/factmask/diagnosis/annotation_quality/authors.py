"""Our OA-NER beside the authors' own, word by word."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import accumulate, groupby
from pathlib import Path
from typing import NamedTuple

import polars as pl
from pydantic import BaseModel

from factmask.annotation.annotator import Annotator, annotate
from factmask.annotation.text import Text
from factmask.datasets.treebank import unescape
from factmask.errors import InputError
from factmask.masking import oa_ner
from factmask.masking.shared.tags import TAG_MARK
from factmask.tables.reading import read_records

_SIDES = ("claim", "evidence")
_THEIR_TAG = re.compile(r"[A-Z_]+-[ce]\d+")
_UNKNOWN = "?"  # masked, but by which of several adjacent tags is not recorded


class _Pair(BaseModel):
    claim: str
    evidence: str


class Word(NamedTuple):
    pair: int
    side: str
    word: str
    theirs: str | None
    ours: str | None


def align(annotator: Annotator, plain: Path, masked: Path) -> list[Word]:
    """Every word of the plain pairs, with the tag that each party gives it."""
    pairs, their_pairs = _read(plain), _read(masked)
    if len(pairs) != len(their_pairs):
        problem = f"has {len(their_pairs)} rows, but {plain} has {len(pairs)}. They must match."
        raise InputError(masked, None, problem)
    texts = annotate(annotator, [" ".join(side) for pair in pairs for side in pair])
    words: list[Word] = []
    for number, (pair, theirs) in enumerate(zip(pairs, their_pairs, strict=True)):
        claim, evidence = texts[2 * number : 2 * number + 2]
        ours = oa_ner.mask(claim, evidence, oa_ner.Settings())
        for side, text in enumerate((claim, evidence)):
            tags = _their_tags(pair[side], theirs[side]), _our_tags(pair[side], text, ours[side])
            rows = zip(pair[side], *tags, strict=True)
            words.extend(Word(number + 1, _SIDES[side], *row) for row in rows)
    return words


def summarise(words: Sequence[Word]) -> pl.DataFrame:
    both = [(w, w.theirs, w.ours) for w in words if w.theirs and w.ours and w.theirs != _UNKNOWN]
    in_evidence = [(_is_shared(a), _is_shared(b)) for w, a, b in both if w.side == "evidence"]
    checks = {
        "masked or kept alike": [bool(w.theirs) == bool(w.ours) for w in words],
        "masked by them: by us too": [bool(w.ours) for w in words if w.theirs],
        "masked by us: by them too": [bool(w.theirs) for w in words if w.ours],
        "masked by both: same type": [_type(theirs) == _type(ours) for _, theirs, ours in both],
        "masked by both, linked to the claim by them: by us too": [b for a, b in in_evidence if a],
        "masked by both, linked to the claim by us: by them too": [a for a, b in in_evidence if b],
    }
    rows = [(name, len(ok), 100 * sum(ok) / len(ok) if ok else None) for name, ok in checks.items()]
    return pl.DataFrame(rows, schema=["measure", "words", "percent"], orient="row")


def disagreements(words: Sequence[Word]) -> pl.DataFrame:
    """Runs of words that differ in being masked, in type, or in being linked to the claim."""
    rows = []
    for (pair, side, theirs, ours), run in groupby(words, lambda w: (*w[:2], w.theirs, w.ours)):
        if not (theirs and ours):
            kind = "only_theirs" if theirs else "only_ours" if ours else None
        elif theirs == _UNKNOWN:
            kind = None
        elif _is_shared(theirs) != _is_shared(ours):
            kind = "link"
        else:
            kind = "type" if _type(theirs) != _type(ours) else None
        if kind:
            rows.append((pair, side, kind, " ".join(word.word for word in run), theirs, ours))
    columns = dict.fromkeys(("side", "kind", "words", "theirs", "ours"), pl.String)
    return pl.DataFrame(rows, schema={"pair": pl.UInt32, **columns}, orient="row")


def _read(path: Path) -> list[list[list[str]]]:
    return [
        [unicodedata.normalize("NFC", unescape(side)).split() for side in (row.claim, row.evidence)]
        for _, row in read_records(path, _Pair)
    ]


def _their_tags(words: list[str], masked: list[str]) -> list[str | None]:
    tags: list[str | None] = [None] * len(words)
    for _, start, end, first, last in SequenceMatcher(None, words, masked, False).get_opcodes():
        if found := [token.lower() for token in masked[first:last] if _THEIR_TAG.fullmatch(token)]:
            tags[start:end] = [found[0] if len(found) == 1 else _UNKNOWN] * (end - start)
    return tags


def _our_tags(words: list[str], text: Text, masked: list[str]) -> list[str | None]:
    """By each word's first character, since our tokens may split theirs."""
    tags = (token.removeprefix(TAG_MARK) for token in masked if token.startswith(TAG_MARK))
    offsets = [0, *accumulate(map(len, text.tokens))]
    tag_at = {
        character: tag
        for (start, end, _), tag in zip(text.entities, tags, strict=True)
        for character in range(offsets[start], offsets[end])
    }
    return [tag_at.get(start) for start in [0, *accumulate(map(len, words))][:-1]]


def _type(tag: str) -> str:
    return tag.rpartition("-")[0]


def _is_shared(tag: str) -> bool:
    return tag.rpartition("-")[2].startswith("c")
