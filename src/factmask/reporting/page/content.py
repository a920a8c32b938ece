"""The results, arranged as the page's tables and scripts need them."""

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any

import polars as pl

from factmask.datasets.labels import STANCES_OF
from factmask.evaluation.settings import PLAIN
from factmask.masking.shared.tags import TAG_MARK
from factmask.models.card import Card
from factmask.reporting.names import system_title, title
from factmask.reporting.overview import Overview
from factmask.reporting.transfer import FEVER_COLUMNS

_SYSTEM = ["eval", "method", "mask", "train"]
_MAX_TOKENS = 2_000  # shown of one text


def details(
    intervals: pl.DataFrame, label_scores: pl.DataFrame, confusions: pl.DataFrame
) -> dict[str, list[dict[str, Any]]]:
    """By evaluation set: each system's metrics, label scores and confusion, as means over seeds."""
    by_label = label_scores.group_by(*_SYSTEM, "label", maintain_order=True).agg(
        pl.col("precision", "recall", "f1").mean().round(2)
    )
    counts = (
        confusions.group_by(*_SYSTEM, "gold", "prediction", maintain_order=True)
        .agg(pl.col("count").mean().round(1))
        .group_by(*_SYSTEM, label="gold", maintain_order=True)
        .agg(counts="count")
    )
    labels = by_label.join(counts, on=[*_SYSTEM, "label"], maintain_order="left").partition_by(
        _SYSTEM, as_dict=True, include_key=False
    )
    found: dict[str, list[dict[str, Any]]] = {}
    for key, metrics in intervals.group_by(_SYSTEM, maintain_order=True):
        target, method, mask, train = key
        found.setdefault(target, []).append({
            "name": system_title(method, mask),
            "train": title(train),
            "metrics": [
                {**row, "metric": title(row["metric"])}
                for row in metrics.select("metric", "mean", "sd", "low", "high", "doubt").to_dicts()
            ],
            "labels": labels[key].to_dicts(),
        })  # fmt: skip
    return found


def fever_rows(table: pl.DataFrame, overview: Overview) -> list[tuple[str, str, list[Any]]]:
    """transfer_fever.csv, with the doubt about each score."""
    systems = {row.title: (row.method, row.mask) for row in overview.transfer}
    doubts = {tuple(row[:-1]): row[-1] for row in overview.intervals[[*_SYSTEM, "doubt"]].rows()}
    return [
        (
            row["method"],
            row["train"],
            [
                (row[column], doubts.get((target, *systems[row["method"]], row["train"])))
                for column, (target, _) in FEVER_COLUMNS.items()
            ],
        )
        for row in table.to_dicts()
    ]


def audit_views(audit: pl.DataFrame, named: Sequence[str], top: int) -> list[dict[str, Any]]:
    """For each data set: its give-aways with their counts under each mask, and each mask's own."""
    views, is_top = [], pl.col("rank") <= top
    for (dataset,), rows in audit.group_by("dataset", maintain_order=True):
        found = {(row["mask"], row["label"], row["phrase"]): row for row in rows.to_dicts()}
        is_named = pl.col("phrase").is_in(list(named)) & (pl.col("lmi") > 0)
        views.append({
            "dataset": dataset,
            "before": rows.filter(is_top | is_named, mask=PLAIN).to_dicts(),
            "found": found,
            "after": {
                mask: part.to_dicts()
                for (mask,), part in rows.filter(is_top).group_by("mask", maintain_order=True)
            },
        })  # fmt: skip
    return views


def marked(text: str, plain: str) -> list[dict[str, Any]]:
    """Each token's `text`. A tag has `tag`, and `was` where the words it replaced are clear."""
    tokens, words = (line.split(" ") if line else [] for line in (text, plain))
    if len(tokens) > _MAX_TOKENS:
        tokens, words = [*tokens[:_MAX_TOKENS], "…"], words[: 2 * _MAX_TOKENS]
    shown: list[dict[str, Any]] = [
        {"text": token[1:], "tag": True} if token.startswith(TAG_MARK) else {"text": token}
        for token in tokens
    ]
    for kind, start, end, first, last in SequenceMatcher(None, tokens, words).get_opcodes():
        if kind == "replace" and end - start == 1 and "tag" in shown[start]:
            shown[start]["was"] = " ".join(words[first:last])
    return shown


def example_views(examples: pl.DataFrame) -> list[dict[str, Any]]:
    views = []
    for (dataset, name), rows in examples.group_by("dataset", "id", maintain_order=True):
        plain = rows.filter(mask=PLAIN).row(0, named=True)
        versions = [
            {
                "mask": title(mask),
                **{side: marked(part[side][0], plain[side]) for side in ("claim", "evidence")},
                "models": {
                    row["train"]: {
                        "prediction": row["prediction"],
                        "percent": round(100 * row["probability"]),
                        "attention": [
                            round(weight, 3) for weight in row["attention"][:_MAX_TOKENS]
                        ],
                    }
                    for row in part.to_dicts()
                },
            }
            for (mask,), part in rows.group_by("mask", maintain_order=True)
        ]
        about = {"dataset": dataset, "title": title(dataset), "id": name, "gold": plain["gold"]}
        views.append({**about, "claim": plain["claim"], "versions": versions})
    return sorted(views, key=lambda view: (view["dataset"], list(STANCES_OF).index(view["gold"])))


def provenance(cards: Mapping[tuple[str, str], Sequence[Card]]) -> dict[str, Any]:
    """What the models record of their making."""
    first = next(iter(cards.values()))
    made_from = [seeds[0].trained_on for seeds in cards.values()]
    return {
        "Seeds": [card.seed for card in first],
        "Model": first[0].method.model,
        "Model settings": first[0].method.settings,
        "Vectors": first[0].vectors.model_dump(),
        "Annotator": made_from[0]["annotator"],
        "Supersenses": next((m["supersenses"] for m in made_from if "supersenses" in m), "unused"),
        "Mask settings": {
            mask: settings
            for (_, mask), about in zip(cards, made_from, strict=True)
            if (settings := about["mask"]["settings"])
        },
    }
