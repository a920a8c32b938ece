"""The paper's Table 1: the labels of each data set, the pairs that no split has included."""

from collections import Counter
from pathlib import Path

import polars as pl

from factmask.datasets.labels import STANCES
from factmask.datasets.pairs import PAIRS
from factmask.reporting.csv_files import write_csv
from factmask.reporting.data_status import status_of


def run(pairs: list[Path], table: Path, datasets: list[str]) -> None:
    rows = []
    for dataset, path in zip(datasets, pairs, strict=True):
        about = PAIRS.about(path)
        counts = Counter(PAIRS.read(path).filter(pl.col("split") != "nearest")["label"])
        for left_out in about["splits"]["left_out"].values():
            counts.update(left_out)
        labels = [counts[stance] for stance in STANCES]
        rows.append((dataset, *labels, counts.total(), status_of(about["files"])))
    columns = ["dataset", "support", "refute", *STANCES[2:], "total", "data"]
    write_csv(table, pl.DataFrame(rows, columns, orient="row"))
