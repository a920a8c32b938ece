"""Table 3 with intervals, verdicts and the other methods: the heat map's content."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import polars as pl

from factmask.errors import FactmaskError
from factmask.evaluation.assessment import DIFFERENCES, INTERVALS, with_verdicts
from factmask.evaluation.scores import Basis
from factmask.evaluation.settings import PAPER_METHOD, PLAIN, TransferRow
from factmask.reporting import paper
from factmask.reporting.data_status import caveat
from factmask.reporting.footnotes import DOUBT_MARK, doubt_note, setup_note, split_notes
from factmask.reporting.names import title
from factmask.reporting.table3 import COLUMNS, NEEDS_BOTH_DOMAINS


@dataclass(frozen=True)
class Cell:
    mean: float
    low: float | None
    high: float | None
    change: float  # from the lexicalized model in the same column
    verdict: str | None  # on that change; None where it was not tested
    decimals: int = 1
    doubt: str | None = None

    @property
    def score(self) -> str:
        marks = "*" * (self.verdict in ("better", "worse")) + DOUBT_MARK * bool(self.doubt)
        return f"{self.mean:.{self.decimals}f}{marks}"


@dataclass(frozen=True)
class Row:
    name: str
    cells: list[Cell]
    published: list[Cell]  # empty where the paper has no such row


@dataclass(frozen=True)
class Overview:
    intervals: pl.DataFrame
    tests: pl.DataFrame
    sets: dict[str, dict[str, Any]]  # what each evaluation set's file of intervals says of itself
    masks: Sequence[str]
    transfer: Sequence[TransferRow]

    @classmethod
    def read(
        cls,
        intervals: Sequence[Path],
        differences: Sequence[Path],
        masks: Sequence[str],
        transfer: Sequence[TransferRow],
    ) -> Self:
        abouts = list(map(INTERVALS.about, intervals))
        frame = INTERVALS.read(*intervals)
        if not set(COLUMNS.values()) <= set(frame.select("train", "eval").rows()):
            raise FactmaskError(NEEDS_BOTH_DOMAINS)
        tests = with_verdicts(DIFFERENCES.read(*differences), abouts[0]["confidence"])
        return cls(frame, tests, {about["eval"]: about for about in abouts}, masks, transfer)

    @property
    def seeds(self) -> int:
        return int(self.intervals["seeds"][0])

    @property
    def level(self) -> str:
        return f"{100 * self.sets['fnc']['confidence']:g}%"

    @property
    def files(self) -> dict[str, str]:
        """The status of each source file behind Table 3."""
        return {**self.sets["fnc"]["files"]["fnc"], **self.sets["fever"]["files"]["fever"]}

    def headers(self) -> list[tuple[str, str]]:
        """Each column's domains and metric."""
        official = dict(self.intervals.filter("official").select("eval", "metric").rows())
        return [
            (f"{title(train)} → {title(target)}", title(official[target]))
            for train, target in COLUMNS.values()
        ]

    def mask_rows(self) -> list[Row]:
        return [Row(m, self._cells(PAPER_METHOD, m), _published(m)) for m in self.masks]

    def method_rows(self) -> list[Row]:
        """The rows of transfer.csv that are not already among the masks'."""
        return [
            Row(row.title, self._cells(row.method, row.mask), [])
            for row in self.transfer
            if row.method != PAPER_METHOD or row.mask not in self.masks
        ]

    def caption(self) -> str:
        if self.seeds == 1:
            return (
                f"One seed, so no verdicts: the {self.level} intervals cover the choice of test "
                "pairs alone."
            )
        return (
            f"Means of {self.seeds} seeds, with {self.level} intervals over seeds and test pairs. "
            "A star marks a difference from Lexicalized that survives Holm's correction."
        )

    def notes(self) -> list[str]:
        """On doubtful cells, what made the scores, and what the splits share."""
        basis, rows = Basis.of(self.sets.values()), [*self.mask_rows(), *self.method_rows()]
        methods = list(dict.fromkeys([PAPER_METHOD, *(row.method for row in self.transfer)]))
        notes = [
            doubt_note([cell.doubt for row in rows for cell in row.cells if cell.doubt]),
            setup_note(basis, methods, self.sets["fnc"].get("seeds", [])),
            *split_notes(basis.splits),
        ]
        return list(filter(None, notes))

    def caveat(self) -> str:
        return caveat(self.files)

    def _cells(self, method: str, mask: str) -> list[Cell]:
        cells = []
        for train, target in COLUMNS.values():
            scores = self.intervals.filter("official", train=train, eval=target)
            own = scores.filter(method=method, mask=mask).row(0, named=True)
            plain = scores.filter(method=PAPER_METHOD, mask=PLAIN)["mean"].item()
            tests = self.tests.filter(
                method=method, mask=mask, train=train, eval=target,
                reference_method=PAPER_METHOD, reference_train=train,
            )  # fmt: skip
            verdict = tests["verdict"][0] if len(tests) else None
            change, doubt = own["mean"] - plain, own["doubt"]
            cells.append(Cell(own["mean"], own["low"], own["high"], change, verdict, doubt=doubt))
        return cells


def _published(mask: str) -> list[Cell]:
    scores = zip(paper.TABLE3.get(mask, ()), paper.TABLE3[PLAIN], strict=False)
    return [Cell(score, None, None, score - plain, None, decimals=2) for score, plain in scores]
