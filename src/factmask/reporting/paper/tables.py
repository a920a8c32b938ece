"""The paper's Table 3 as a grid, and a closer look at FEVER."""

import polars as pl

from factmask.evaluation.results import Results
from factmask.evaluation.settings import PAPER_METHOD, PLAIN
from factmask.reporting.grid import Cell, Grid, Line
from factmask.reporting.paper.published import TABLE3

# Spotting overlap is enough for two thirds of FEVER's test pairs. It is not enough for these.
FEVER_COLUMNS = {
    "accuracy": {"eval": "fever", "metric": "accuracy"},
    "refutes_f1": {"eval": "fever", "metric": "f1", "label": "REFUTES"},
    "nearest_accuracy": {"eval": "fever_nearest", "metric": "accuracy"},
    "retrieved_accuracy": {"eval": "fever_retrieved", "metric": "accuracy"},
}


def published_beside(ours: Grid) -> Grid:
    """The paper's figures for those of our lines that it has. The columns must be its own."""

    def published(line: Line) -> Line:
        scores = zip(TABLE3[line.variant[1]], TABLE3[PLAIN], strict=True)
        return line._replace(
            cells=[Cell(score, change=score - plain, decimals=2) for score, plain in scores]
        )

    known = [(PAPER_METHOD, mask) for mask in TABLE3]
    return Grid(ours.columns, [published(line) for line in ours.lines if line.variant in known])


def fever_table(results: Results) -> pl.DataFrame:
    """Means over seeds by row of transfer.csv and training domain, then whether each is doubtful.

    A set that was not scored stays empty.
    """
    rows = pl.concat(
        results.scores.filter(method=row.method, mask=row.mask).with_columns(
            title=pl.lit(row.title)
        )
        for row in results.design.rows
    )
    value, is_doubtful = pl.col("value"), pl.col("doubt").is_not_null()
    return rows.group_by(method="title", train="train", maintain_order=True).agg(
        **{name: value.filter(**where).mean() for name, where in FEVER_COLUMNS.items()},
        **{f"{k}_doubt": is_doubtful.filter(**where).any() for k, where in FEVER_COLUMNS.items()},
    )
