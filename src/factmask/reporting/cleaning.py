"""What `factmask clean` found, as text."""

from collections.abc import Iterator, Mapping

import polars as pl
from tabulate import tabulate

from factmask.datasets.stances import SKIP
from factmask.diagnosis.cleaning.advice import GIVE_AWAY, GIVEN_AWAY_FROM, NO_LABEL, Advice
from factmask.diagnosis.cleaning.repeats import CONFLICT, DUPLICATE
from factmask.progress import printable

_COMMONEST = 12
_BEYOND_WEIGHTS = 0.9  # of a label's rows given away
_FAULTS = {
    GIVE_AWAY: f"Label given away (shortcut of {GIVEN_AWAY_FROM} or more)",
    DUPLICATE: "Duplicate",
    CONFLICT: "Conflicting label",
    NO_LABEL: "No label",
    "": "Nothing found",
}


def summary(advice: Advice, names: Mapping[str, str], keep_shares: bool) -> str:
    """`names` has the added columns' names in the output."""
    return "\n\n".join(_paragraphs(advice, names, keep_shares))


def _paragraphs(advice: Advice, names: Mapping[str, str], keep_shares: bool) -> Iterator[str]:
    if advice.sides:
        sides = " and ".join(f"the {side} alone" for side in advice.sides)
        yield (
            f"A guess from {sides} gets {advice.guessed:.1%} of the labels right. "
            f"The commonest label has {advice.commonest:.1%}."
        )
    else:
        yield "No shortcut found: neither claim nor evidence alone tells more than chance would."
    is_train = (pl.col("split") == "train") | (pl.col("label") == SKIP)
    rows = advice.rows.filter(is_train)
    faults = [(name, rows.filter(fault=pl.lit(fault))) for fault, name in _FAULTS.items()]
    yield _table("Finding", [*((name, own) for name, own in faults if len(own)), ("All", rows)])
    if advice.sides:
        by_label = rows.filter(pl.col("label") != SKIP).sort("label").partition_by("label")
        yield _table("Label", [(printable(own[0, "label"]), own) for own in by_label])
        if not keep_shares:
            yield "The weights also even out the labels. --keep-shares leaves their shares alone."
        for own in by_label:
            if (own["shortcut"] >= GIVEN_AWAY_FROM).sum() > _BEYOND_WEIGHTS * len(own):
                yield (
                    f"Nearly every row with the label {printable(own[0, 'label'])} is given away, "
                    "which no weights can mend. Add rows whose wording is like the other labels'."
                )
    if held_out := len(advice.rows) - len(rows):
        yield f"The {held_out:,} dev and test rows were only scored: they are kept, with weight 1."
    if len(given_away := rows.filter(fault=pl.lit(GIVE_AWAY))):
        counts = given_away.group_by("reason", "label").len()
        commonest = counts.sort("len", "reason", "label", descending=[True, False, False])
        lines = [
            (printable(reason.removeprefix(GIVE_AWAY).lstrip(": ")), printable(label), f"{count:,}")
            for reason, label, count in commonest.head(_COMMONEST).rows()
        ]
        headers = ["Commonest give-aways", "Label", "Rows"]
        yield tabulate(lines, headers, disable_numparse=True, colalign=["left", "left", "right"])
    if advice.sides or not rows["keep"].all():
        yield (
            f"To train with the weights, set `columns: {{weight: {names['weight']}}}` for this "
            f"data set. Where there are no weights, use the rows with `{names['keep']}`."
        )


def _table(title: str, groups: list[tuple[str, pl.DataFrame]]) -> str:
    lines = [
        (
            name,
            f"{len(rows):,}",
            f"{rows['keep'].sum():,}",
            f"{rows['weight'].to_numpy().mean():.2f}",
        )
        for name, rows in groups
    ]
    headers = [title, "Rows", "Kept", "Mean weight"]
    return tabulate(lines, headers, disable_numparse=True, colalign=["left", *["right"] * 3])
