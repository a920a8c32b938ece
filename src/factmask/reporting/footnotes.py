"""What stands beside every table: what made it, what its splits share, and its doubtful cells."""

import textwrap
from collections.abc import Iterator, Mapping
from typing import Any

import polars as pl

from factmask.datasets.pairs import LEFT_OUT
from factmask.evaluation.doubts import joined
from factmask.evaluation.scores import Basis
from factmask.reporting.names import title

DOUBT_MARK = "†"


def setup_note(basis: Basis, methods: list[str], seeds: list[int]) -> str:
    setups = {method: basis.setups[method] for method in methods if method in basis.setups}
    if not setups:
        return f"Seeds: {_listed(seeds)}."
    first = next(iter(setups.values()))
    epochs = [
        _listed(setup["epochs"]) + f" for {method}" * (len(setups) > 1)
        for method, setup in setups.items()
        if setup["epochs"]
    ]
    parts = {
        "Annotator": first["annotator"],
        "Vectors": first["vectors"],
        "Epochs": "; ".join(epochs),
        "Seeds": _listed(seeds),
    }
    return " ".join(f"{name}: {value}." for name, value in parts.items() if value)


def split_notes(splits: Mapping[str, Mapping[str, Any]]) -> list[str]:
    """`splits` has what each data set says of its own."""
    return [
        f"{title(dataset)}: {'; '.join(parts)}."
        for dataset, about in splits.items()
        if (parts := list(_account(about)))
    ]


def doubtful_cells(scores: pl.DataFrame, *keys: str) -> list[dict[str, Any]]:
    """The keys of each cell in which a run has a `doubt`, with those of all its runs."""
    runs = scores.drop_nulls("doubt").group_by(keys, maintain_order=True).agg("doubt")
    return [cell | {"doubt": joined(cell["doubt"])} for cell in runs.to_dicts()]


def describe(scores: pl.DataFrame, basis: Basis, *keys: str) -> dict[str, Any]:
    """What the JSON of any table has. `keys` name a cell."""
    methods, sources = (
        scores[c].unique(maintain_order=True).to_list() for c in ("method", "train")
    )
    splits = {name: about for name, about in basis.splits.items() if name in sources}
    return {
        "made_with": setup_note(basis, methods, scores["seed"].unique().sort().to_list()),
        "setups": {name: setup for name, setup in basis.setups.items() if name in methods},
        "splits": splits,
        "split_notes": split_notes(splits),
        "doubts": doubtful_cells(scores, *keys),
    }


def marked(score: str, description: Mapping[str, Any], **cell: str) -> str:
    is_doubtful = any(cell.items() <= doubt.items() for doubt in description["doubts"])
    return score + DOUBT_MARK * is_doubtful


def doubt_note(doubts: list[str]) -> str:
    reasons = (joined(doubts) or "").replace("; ", ", or ")
    return reasons and f"{DOUBT_MARK} No verdict rests on this score: with some seed, {reasons}."


def as_text(description: Mapping[str, Any]) -> str:
    return "\n".join(textwrap.fill(note, 100) for note in all_notes(description))


def all_notes(description: Mapping[str, Any]) -> list[str]:
    """From the JSON that describes a table."""
    doubts = doubt_note([cell["doubt"] for cell in description["doubts"]])
    notes = [doubts, description["made_with"], *description["split_notes"], description["note"]]
    return list(filter(None, notes))


def _account(about: Mapping[str, Any]) -> Iterator[str]:
    for reason, by_label in about["left_out"].items():
        yield f"left out {sum(by_label.values()):,} pairs that {LEFT_OUT[reason]}"
    test = about["overlap"].get("test", {})
    for side, what in ("claim", "a claim"), ("evidence", "evidence"):
        if test.get(side):
            yield f"{test[side]:,} of {test['pairs']:,} test pairs share {what} with train"


def _listed(values: list[int]) -> str:
    return ", ".join(map(str, values))
