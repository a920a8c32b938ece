"""Phrases of the claim that predict its label, before and after each mask."""

from typing import Any

import polars as pl

from factmask.diagnosis.audit import AUDIT
from factmask.evaluation.settings import PLAIN
from factmask.reporting.names import number, title
from factmask.reporting.page.report import Report, Section

PLACE, NAME = 50, "Give-aways"


def section(report: Report) -> Section:
    audit, settings = AUDIT.read(report.file("audit")), AUDIT.about(report.file("audit"))
    masks, heading = report.results.design.masks, "No phrase of the claims gives a label away"
    for row in audit.filter(mask=PLAIN, rank=1).sort("lmi", "phrase").tail(1).to_dicts():
        heading = (
            f"The strongest give-away is “{row['phrase']}” in {title(row['dataset'])}: "
            f"{row['share']:.0f}% of the claims with it are labelled {row['label']}, against "
            f"{row['label_share']:.0f}% of all"
        )
    parts = audit.partition_by("dataset", as_dict=True, maintain_order=True)
    views = {name: _view(rows, masks, settings) for (name,), rows in parts.items()}
    return Section(heading, {"views": views, "heads": ["Label", "Phrase", *map(title, masks)]})


def _view(rows: pl.DataFrame, masks: list[str], settings: dict[str, Any]) -> dict[str, Any]:
    found = rows.rows_by_key(["mask", "label", "phrase"], named=True, unique=True)
    is_top = pl.col("rank") <= settings["top"]
    is_named = pl.col("phrase").is_in(settings["phrases"]) & (pl.col("lmi") > 0)
    before, kept = [], 0
    for row in rows.filter(is_top | is_named, mask=PLAIN).to_dicts():
        under = [found.get((mask, row["label"], row["phrase"])) for mask in masks]
        kept += all(each and each["lmi"] >= row["lmi"] / 2 for each in under)
        cells = [
            (number(e["lmi"]), f"{e['count']:,} of {e['total']:,}") if e else "–" for e in under
        ]
        before.append(
            [(row["label"], f"{row['label_share']:.0f}% of claims"), row["phrase"], *cells]
        )
    own = rows.filter(is_top).group_by("mask", "label", maintain_order=True).agg("phrase")
    after = [(title(mask), label, " · ".join(phrases)) for mask, label, phrases in own.rows()]
    return {"before": before, "kept": kept, "after": after}
