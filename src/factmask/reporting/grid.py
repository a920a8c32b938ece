"""Scores in rows and columns. Each table and heat map draws one of these."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import polars as pl

from factmask.evaluation.design import REFERENCE, Variant
from factmask.evaluation.results import Results
from factmask.evaluation.scores import CELL
from factmask.evaluation.settings import PAPER_METHOD
from factmask.reporting.names import direction, system_title, title

DOUBT_MARK = "†"
_MOST_COLUMNS = 4


class Column(NamedTuple):
    train: str
    target: str
    metric: str

    @property
    def name(self) -> str:
        return f"{self.train}_to_{self.target}"

    @property
    def title(self) -> str:
        return direction(self.train, self.target)


@dataclass(frozen=True)
class Cell:
    mean: float
    sd: float | None = None
    low: float | None = None
    high: float | None = None
    doubt: str | None = None
    change: float = 0  # from the unmasked model in the same column
    test: Mapping[str, Any] | None = None  # of that change: a row of `Results.tests`
    decimals: int = 1

    @property
    def verdict(self) -> str:
        return str(self.test["verdict"]) if self.test else "no verdict"

    @property
    def score(self) -> str:
        return f"{self.mean:.{self.decimals}f}{self.marks}"

    @property
    def marks(self) -> str:
        return "*" * (self.verdict in ("better", "worse")) + DOUBT_MARK * bool(self.doubt)


class Line(NamedTuple):
    name: str
    title: str
    variant: Variant
    cells: list[Cell]


@dataclass(frozen=True)
class Grid:
    columns: list[Column]
    lines: list[Line]

    @classmethod
    def of(
        cls,
        cells: pl.DataFrame,
        variants: Mapping[str, Variant],
        directions: Sequence[tuple[str, str]],
        tests: pl.DataFrame | None = None,
    ) -> Self:
        """`cells` is from `over_seeds` or `Results.intervals`, with one metric for each target."""
        found = cells.rows_by_key(CELL, named=True, unique=True)
        is_paired = (pl.col("reference_train") == pl.col("train")) & (
            pl.col("reference_method") == PAPER_METHOD
        )
        tested = {} if tests is None else tests.filter(is_paired).rows_by_key(CELL, named=True)

        def cell(variant: Variant, place: tuple[str, str]) -> Cell:
            own = found[*variant, *place]
            return Cell(
                own["mean"],
                sd=own["sd"],
                low=own.get("low"),
                high=own.get("high"),
                doubt=own["doubt"],
                change=own["mean"] - found.get((*REFERENCE, *place), own)["mean"],
                test=tested.get((*variant, *place), [None])[0],
            )

        metrics = dict(cells.select("eval", "metric").rows())
        return cls(
            [Column(train, target, metrics[target]) for train, target in directions],
            [
                Line(name, _title(name, variant), variant, [cell(variant, d) for d in directions])
                for name, variant in variants.items()
            ],
        )

    @classmethod
    def compared(
        cls, results: Results, directions: Sequence[tuple[str, str]] | None = None
    ) -> Self:
        """The paper's model under each mask, then the other methods, with intervals and tests."""
        design = results.design
        variants = {mask: (PAPER_METHOD, mask) for mask in design.masks}
        for row in design.rows:
            if (variant := (row.method, row.mask)) not in variants.values():
                variants[row.title + "_" * (row.title in variants)] = variant
        cells = results.intervals.filter("official")
        return cls.of(cells, variants, directions or design.directions(), results.tests)

    def only(self, places: Sequence[int]) -> Self:
        lines = [line._replace(cells=[line.cells[n] for n in places]) for line in self.lines]
        return replace(self, columns=[self.columns[n] for n in places], lines=lines)

    def parts(self) -> Iterator[Self]:
        """Narrow enough for a page: one part, or else some for each training domain."""
        is_wide, groups = len(self.columns) > _MOST_COLUMNS, dict[str, list[int]]()
        for place, column in enumerate(self.columns):
            groups.setdefault(column.train * is_wide, []).append(place)
        for places in groups.values():
            for start in range(0, len(places), _MOST_COLUMNS):
                yield self.only(places[start : start + _MOST_COLUMNS])

    def frame(self, first_column: str) -> pl.DataFrame:
        rows = [(line.name, *(cell.mean for cell in line.cells)) for line in self.lines]
        return pl.DataFrame(rows, [first_column, *(c.name for c in self.columns)], orient="row")


def _title(name: str, variant: Variant) -> str:
    """A row that the config has named keeps its name."""
    return system_title(*variant) if name in (*variant, "/".join(variant)) else title(name)
