"""The comparison of verifiers as one table, with a column for each."""

from collections.abc import Mapping, Sequence
from typing import Any

from tabulate import tabulate

from factmask.diagnosis.verifiers import Outcome
from factmask.evaluation.questions import TEMPLATES
from factmask.reporting.names import listed, number, title

UNSEEN, ALL = "unseen domains", "all domains"

_MEASURES = {
    "macro_f1": "Macro-F1",
    "calibration_error": "Calibration error",
    "flips": "Flips when renamed",
    "behaviour": "Behaviour",
    "speed": "Times the speed of {} by its card",
}


def speeds(times: Mapping[str, Any], groups: Mapping[str, Sequence[str]]) -> list[Outcome]:
    """Against the reference as its card runs it, and in pairs per CPU second."""
    found = []
    for group, domains in {**{name: [name] for name in times["pairs"]}, **groups}.items():
        pairs, by_card = (sum(times[key][x] for x in domains) for key in ("pairs", "by_its_card"))
        for name, by_domain in times["seconds"].items():
            seconds = sum(by_domain[domain] for domain in domains)
            found.append(Outcome(name, "speed", group, by_card / seconds))
            found.append(Outcome(name, "pairs_per_second", group, pairs / seconds))
    return found


def table(
    outcomes: Sequence[Outcome],
    sizes: Mapping[str, int],
    groups: Sequence[str],
    lead: tuple[str, str],
    style: str,
) -> str:
    cells = {outcome[:3]: _cell(outcome) for outcome in outcomes}
    verifiers = list(dict.fromkeys(x.verifier for x in outcomes if x.measure == "macro_f1"))
    lines = [("macro_f1", domain, f"{title(domain)} ({n:,})") for domain, n in sizes.items()]
    lines += [
        (measure, group, words.format(lead[1]) + f", {group}" * (group != TEMPLATES))
        for measure, words in _MEASURES.items()
        for group in ([TEMPLATES] if measure == "behaviour" else groups)
    ]
    rows = [
        [
            heading,
            *(cells.get((name, measure, group), "") for name in verifiers),
            cells[lead[0], "lead", group] if measure == "macro_f1" else "",
        ]
        for measure, group, heading in lines
    ]
    heads = ["Macro-F1 (pairs)", *verifiers, " − ".join(lead)]
    return tabulate(rows, heads, style, disable_numparse=True)


def notes(
    times: Mapping[str, Any],
    groups: Mapping[str, Sequence[str]],
    fitted: Sequence[str],
    reference: str,
) -> str:
    rough, pairs = times["bfloat16"], sum(times["pairs"].values())
    unseen = listed(list(map(title, groups.get(UNSEEN, ()))))
    parts = [
        "In percent, with 95% intervals.",
        f"Unseen are {unseen}, on which nothing was fitted or chosen." * bool(unseen),
        *(
            f"ready's head has seen these very pairs of {title(x)}, so no mean has them."
            for x in fitted
        ),
        f"By its card, {reference} answers {pairs / sum(times['by_its_card'].values()):.1f} pairs "
        f"per CPU second, over {pairs} pairs.",
        f"In bfloat16, for which this processor has {'' if rough['is_native'] else 'no '}units, it "
        f"has {rough['speed']:.2f} times that speed, and gives the same verdict on "
        f"{rough['same_verdicts']} of {rough['pairs']} pairs.",
    ]
    return " ".join(filter(None, parts))


def _cell(outcome: Outcome) -> str:
    value = number(outcome.value, "+.1f" if outcome.measure == "lead" else ".1f")
    if outcome.low is None:
        return value
    if outcome.measure == "lead":
        return f"{value} ({number(outcome.low)} to {number(outcome.high)})"
    return f"{value} ({outcome.low:.0f}–{outcome.high:.0f})"
