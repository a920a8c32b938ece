"""The paper's Table 1: the labels of each data set, over its train, dev and test pairs."""

from pathlib import Path

import polars as pl

from factmask.datasets.labels import STANCES
from factmask.datasets.pairs import PAIRS
from factmask.reporting.csv_files import write_csv
from factmask.reporting.data_status import status_of


def run(pairs: list[Path], table: Path, datasets: list[str]) -> None:
    label = pl.col("label")
    rows = [
        PAIRS.read(path)
        .filter(pl.col("split").is_in(["train", "dev", "test"]))
        .select(
            dataset=pl.lit(dataset),
            support=(label == "agree").sum(),
            refute=(label == "disagree").sum(),
            **{stance: (label == stance).sum() for stance in STANCES[2:]},
            total=pl.len(),
            data=pl.lit(status_of(PAIRS.about(path)["files"])),
        )
        for dataset, path in zip(datasets, pairs, strict=True)
    ]
    write_csv(table, pl.concat(rows))
