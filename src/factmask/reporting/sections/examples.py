"""Test pairs under each mask, to search and filter."""

from typing import Any

import polars as pl

from factmask.diagnosis.examples import EXAMPLES
from factmask.evaluation.settings import PLAIN
from factmask.reporting.names import title
from factmask.reporting.page.report import Report, Section
from factmask.reporting.page.tokens import MOST_TOKENS, replaced, shown

PLACE, NAME = 40, "Examples"


def section(report: Report) -> Section:
    file, design = report.file("examples"), report.results.design
    rows = EXAMPLES.read(file)
    pairs = [_pair(part) for part in rows.partition_by("dataset", "id", maintain_order=True)]
    answers = rows.group_by("dataset", "id", "train").agg(pl.col("prediction").n_unique())
    changed = answers.filter(pl.col("prediction") > 1).n_unique(["dataset", "id"])
    heading = f"In {changed:,} of {len(pairs):,} sample pairs, a mask changes some model's answer"
    content = {"pairs": pairs, "design": design, "seed": EXAMPLES.about(file)["seed"]}
    return Section(heading, content | {"labels": rows["gold"].unique().sort().to_list()})


def _pair(rows: pl.DataFrame) -> dict[str, Any]:
    plain = rows.filter(mask=PLAIN).row(0, named=True)
    versions: dict[str, Any] = {}
    for row in rows.to_dicts():
        if row["mask"] not in versions:
            texts = {k: [shown(row[k]), replaced(row[k], plain[k])] for k in ("claim", "evidence")}
            versions[row["mask"]] = {"title": title(row["mask"]), **texts, "models": {}}
        most = max(row["attention"], default=0) or 1
        digits = "".join(str(round(9 * weight / most)) for weight in row["attention"][:MOST_TOKENS])
        answer = {"prediction": row["prediction"], "percent": round(100 * row["probability"])}
        versions[row["mask"]]["models"][row["train"]] = answer | {"attention": digits}
    about = {key: plain[key] for key in ("dataset", "id", "gold")}
    return about | {"versions": [{"mask": mask, **version} for mask, version in versions.items()]}
