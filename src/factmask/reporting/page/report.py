"""What a section of the page reads, and what it gives back."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from factmask.evaluation.results import Results
from factmask.models.card import Card
from factmask.reporting.footnotes import describe_results
from factmask.reporting.grid import Grid


class Section(NamedTuple):
    heading: str  # what the numbers below it show, in a sentence
    content: dict[str, Any]  # for its template


@dataclass(frozen=True)
class Report:
    results: Results
    files: dict[str, list[Path]]  # the inputs of the rule `write_report`, by name

    def file(self, name: str) -> Path:
        return self.files[name][0]

    def table(self, name: str) -> pl.DataFrame:
        """A CSV file. A data set may be called `nan` or `true`."""
        names = dict.fromkeys(("dataset", "train", "eval"), pl.String)
        header = pl.read_csv(self.file(name), n_rows=0).columns
        return pl.read_csv(
            self.file(name), schema_overrides={k: names[k] for k in names if k in header}
        )

    @cached_property
    def grid(self) -> Grid:
        return Grid.compared(self.results)

    @cached_property
    def description(self) -> dict[str, Any]:
        return describe_results(self.results)

    @cached_property
    def cards(self) -> dict[tuple[str, str], list[Card]]:
        """Of the paper's model: each seed's, by training domain and mask."""
        found: dict[tuple[str, str], list[Card]] = {}
        for path in self.files["cards"]:
            *_, train, mask, _seed, _name = path.parts
            found.setdefault((train, mask), []).append(Card.read(path))
        return found
