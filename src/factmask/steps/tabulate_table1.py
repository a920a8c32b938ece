"""As the paper's Table 1: the labels of each data set, with the pairs that no split has."""

from collections import Counter
from pathlib import Path

import polars as pl

from factmask.datasets.pairs import PAIRS
from factmask.reporting.csv_files import write_csv
from factmask.sources.receipts import status_of

_ALWAYS = ["support", "refute", "discuss", "unrelated"]
_COLUMNS = {"agree": "support", "SUPPORTS": "support", "disagree": "refute", "REFUTES": "refute"}


def run(pairs: list[Path], table: Path, datasets: list[str]) -> None:
    found = []
    for path in pairs:
        labels = Counter(
            PAIRS.read(path).filter(pl.col("split").is_in(["train", "dev", "test"]))["label"]
        )
        for left_out in PAIRS.about(path)["splits"]["left_out"].values():
            labels.update(left_out)
        found.append(Counter(map(_column, labels.elements())))
    columns = list(dict.fromkeys([*_ALWAYS, *sorted(sum(found, Counter()))]))
    rows = [
        (name, *(counts[c] for c in columns), counts.total(), status_of(PAIRS.about(path)["files"]))
        for name, path, counts in zip(datasets, pairs, found, strict=True)
    ]
    write_csv(table, pl.DataFrame(rows, ["dataset", *columns, "total", "data"], orient="row"))


def _column(label: str) -> str:
    return _COLUMNS.get(label) or label.lower().replace(" ", "_")
