"""What stands beside every table: what made it, what its splits share, and its doubtful cells."""

from collections.abc import Iterator, Mapping
from typing import Any

import polars as pl

from factmask.datasets.pairs import LEFT_OUT
from factmask.evaluation.doubts import joined
from factmask.evaluation.results import Results
from factmask.evaluation.scores import CELL, Basis, over_seeds
from factmask.reporting.grid import DOUBT_MARK
from factmask.reporting.names import title
from factmask.sources.manifest import DATA
from factmask.sources.receipts import status_of


def describe(scores: pl.DataFrame, basis: Basis) -> dict[str, Any]:
    """What the JSON of any table has."""
    methods, sources, targets = (
        scores[name].unique(maintain_order=True).to_list() for name in ("method", "train", "eval")
    )
    seeds = scores["seed"].unique().sort().to_list()
    files = {k: v for part in (*sources, *targets) for k, v in basis.files.get(part, {}).items()}
    setups = {name: basis.setups[name] for name in methods if name in basis.setups}
    splits = {name: basis.splits[name] for name in sources if name in basis.splits}
    doubtful = over_seeds(scores).filter("official").drop_nulls("doubt")
    return {
        "format_version": 1,
        "seeds": seeds,
        "data": status_of(files),
        "note": _caveat({name: status for name, status in files.items() if name in DATA}),
        "files": files,
        "made_with": _setup_note(setups, seeds),
        "setups": setups,
        "splits": splits,
        "split_notes": [
            f"{title(dataset)}: {'; '.join(parts)}."
            for dataset, about in splits.items()
            if (parts := list(_account(about)))
        ],
        "doubts": doubtful.select(*CELL, "doubt").to_dicts(),
    }


def notes(description: Mapping[str, Any]) -> list[str]:
    reasons = (joined(cell["doubt"] for cell in description["doubts"]) or "").replace("; ", ", or ")
    doubts = reasons and f"{DOUBT_MARK} No verdict rests on this score: with some seed, {reasons}."
    found = [doubts, description["made_with"], _pretrained_note(description["setups"])]
    return list(filter(None, [*found, *description["split_notes"], description["note"]]))


def describe_results(results: Results) -> dict[str, Any]:
    """Of the main evaluation sets."""
    is_main = pl.col("eval").is_in(results.design.evaluate_on)
    return describe(results.scores.filter(is_main), results.basis)


def interval_note(results: Results) -> str:
    seeds, level = results.intervals["seeds"][0], f"{100 * results.design.confidence:g}%"
    if seeds == 1:
        return f"One seed, so no verdicts: the {level} intervals cover the test pairs alone."
    return (
        f"Means of {seeds} seeds, with {level} intervals over seeds and test pairs. A star marks a "
        "difference from Lexicalized that is significant after correcting for the number of tests."
    )


def _caveat(published: Mapping[str, str]) -> str:
    """A user's own files need none."""
    if "sample" in published.values():
        return "SAMPLE DATA: generated pairs that show the workflow. The scores are not results."
    unofficial = [name for name, status in published.items() if status != "official"]
    return f"Not the official files: {', '.join(unofficial)}." if unofficial else ""


def _setup_note(setups: Mapping[str, Mapping[str, Any]], seeds: list[int]) -> str:
    first: Mapping[str, Any] = next((s for s in setups.values() if s["annotator"]), {})
    epochs = [
        _listed(setup["epochs"]) + f" for {method}" * (len(setups) > 1)
        for method, setup in setups.items()
        if setup["epochs"]
    ]
    parts = {
        "Annotator": first.get("annotator"),
        "Vectors": first.get("vectors"),
        "Epochs": "; ".join(epochs),
        "Seeds": _listed(seeds),
    }
    return " ".join(f"{name}: {value}." for name, value in parts.items() if value)


def _pretrained_note(setups: Mapping[str, Mapping[str, Any]]) -> str:
    named = [f"{name} is {s['pretrained']}" for name, s in setups.items() if "pretrained" in s]
    note = (
        "Not trained here, and so the same for every training domain and seed: "
        f"{'; '.join(named)}. Such a model may have seen these data. On a set with four stances, "
        "its neutral counts as discuss, unless model_labels says otherwise."
    )
    return note * bool(named)


def _account(about: Mapping[str, Any]) -> Iterator[str]:
    for reason, by_label in about["left_out"].items():
        yield f"left out {sum(by_label.values()):,} pairs that {LEFT_OUT[reason]}"
    test = about["overlap"].get("test", {})
    for side, what in ("claim", "a claim"), ("evidence", "evidence"):
        if test.get(side):
            yield f"{test[side]:,} of {test['pairs']:,} test pairs share {what} with train"


def _listed(values: list[int]) -> str:
    return ", ".join(map(str, values))
