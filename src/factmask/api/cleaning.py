"""Finding the rows of a labelled data set that teach a model the wrong thing."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from narwhals.typing import IntoDataFrameT

from factmask.api import frames
from factmask.api.inputs import RawPair, check_free, raw_pairs
from factmask.datasets.own import SPLITS, split_column
from factmask.datasets.pairs import Pair
from factmask.datasets.spellings import IN_A_FILE, Meanings
from factmask.datasets.stances import SKIP
from factmask.diagnosis.cleaning.advice import ADDED, Advice, advise
from factmask.errors import FactmaskError, InputError
from factmask.tables.cells import as_key, text_of
from factmask.tables.table import plain

_MOST_LABELS = 100


@dataclass(frozen=True)
class RowToClean:
    """All but the texts are cells as they were read."""

    place: str
    texts: RawPair
    label: Any
    story: Any
    split: Any


def clean(
    frame: IntoDataFrameT,
    *,
    claim: str = "claim",
    evidence: str = "evidence",
    label: str = "label",
    labels: Mapping[Any, str] | None = None,
    story: str | None = None,
    split: str | Literal[False] | None = None,
    keep_shares: bool = False,
    prefix: str = "",
) -> IntoDataFrameT:
    """A frame of pandas, Polars or Arrow, with `shortcut`, `weight`, `keep` and `reason` added.

    Labels may be anything; `labels` merges some, or maps them to "skip". Rows with one `story` stay
    in one fold. Rows whose `split` is dev or test are only scored: by default that is the column
    `split`, if there is one. The weights even out the labels, unless `keep_shares`. `prefix` goes
    before the names of the added columns.
    """
    if len({claim, evidence, label}) < 3:
        raise FactmaskError("claim, evidence and label must name different columns.")
    columns = frames.columns_of(frame)
    names = added_columns(columns, prefix, "frame")
    given = frames.cells_of(frame, label)
    optional = (
        frames.cells_of(frame, name) if name else [None] * len(given)
        for name in (story, split_column(columns) if split is None else split)
    )
    cells = zip(raw_pairs(frames.pairs_of(frame, claim, evidence)), given, *optional, strict=True)
    rows = (RowToClean(f"index {number}", *row) for number, row in enumerate(cells))
    advice = advice_on(rows, labels or {}, keep_shares, "frame")
    shortcut, weight, keep, reason = ({names[c]: advice.rows[c].to_list()} for c in ADDED)
    return frames.with_columns(frames.with_columns(frame, {}, shortcut | weight, keep), reason)


def added_columns(columns: Iterable[str], prefix: str, source: object) -> dict[str, str]:
    """Their names in the output."""
    names = {column: prefix + column for column in ADDED}
    try:
        check_free(columns, names.values(), source)
    except InputError as error:
        raise FactmaskError(f"{error} Or give the new columns a prefix (--prefix).") from None
    return names


def advice_on(
    rows: Iterable[RowToClean], labels: Mapping[Any, str], keep_shares: bool, source: object
) -> Advice:
    pairs = list(_pairs(rows, Meanings(labels, IN_A_FILE), source))
    if all(pair.split != "train" or pair.label == SKIP for pair in pairs):
        pairs = [pair._replace(split="train") for pair in pairs]
    if len(distinct := {pair.label for pair in pairs} - {SKIP}) < 2:
        found = f"only the label {min(distinct)!r}" if distinct else "no label"
        raise InputError(source, None, f"has {found}. Name a column with two or more (--label).")
    return advise(pairs, keep_shares)


def _pairs(rows: Iterable[RowToClean], meanings: Meanings, source: object) -> Iterator[Pair]:
    """Each label is spelled as in the first row that has it."""
    spellings = {SKIP: SKIP}
    texts: dict[str, str] = {}  # a repeated text is held once
    for row in rows:
        label, story, split = (
            as_key(text_of(cell, source, row.place)) for cell in (row.label, row.story, row.split)
        )
        meaning = plain(label) or SKIP
        with suppress(InputError):  # a label need not be one of ours
            meaning = meanings.of(row.label, source)
        label = spellings.setdefault(meaning, label)
        if len(spellings) > _MOST_LABELS + 1:
            problem = f"there are over {_MOST_LABELS} labels. Name their column (--label)."
            raise InputError(source, row.place, problem)
        claim, evidence = row.texts
        held = [texts.setdefault(text, text) for text in evidence]
        yield Pair(row.place, SPLITS.get(plain(split), "train"), story, label, claim, held)
