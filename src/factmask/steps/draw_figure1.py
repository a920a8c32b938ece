"""Figure 1 as a picture."""

from pathlib import Path

import polars as pl

from factmask.files import read_json
from factmask.reporting import figure1
from factmask.reporting.drawing import save_png


def run(table: Path, summary: Path, figure: Path) -> None:
    shares = {"attended": pl.Int64, "attended_share": pl.Float64, "evidence_share": pl.Float64}
    distribution = pl.read_csv(table, schema_overrides=shares)
    save_png(figure1.draw(distribution, read_json(summary)["data"]), figure)
