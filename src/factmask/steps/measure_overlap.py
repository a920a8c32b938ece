"""The text that each test set shares with each other domain's training pairs."""

from functools import cache
from pathlib import Path

import polars as pl

from factmask.datasets.pairs import Pair, read_split
from factmask.diagnosis.overlap import shared_with
from factmask.reporting.csv_files import write_csv

_COLUMNS = ["train", "eval", "pairs", "claim", "evidence", "either", "both"]


def run(
    pairs: list[Path],
    texts: list[Path],
    table: Path,
    datasets: list[str],
    train_on: list[str],
    targets: dict[str, tuple[str, str]],
) -> None:
    """`targets` has each one's data set and split."""

    @cache
    def read(dataset: str, split: str) -> list[Pair]:
        return read_split(pairs[datasets.index(dataset)], texts[datasets.index(dataset)], split)

    rows = [
        {"train": train, "eval": target, **shared_with(read(train, "train"), read(home, split))}
        for target, (home, split) in targets.items()
        for train in train_on
        if train != home
    ]
    write_csv(table, pl.DataFrame(rows, _COLUMNS))
