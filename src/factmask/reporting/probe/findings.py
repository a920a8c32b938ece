"""What a probe found, in plain sentences."""

from collections.abc import Sequence
from typing import NamedTuple

from factmask.diagnosis.probe.figures import Json
from factmask.reporting.names import counted, listed, number, title

KIND_TITLES = {
    "swapped_entity": "swapped entities",
    "before_and_after": "before and after",
}
TYPE_TITLES = {
    "person": "people",
    "organization": "organizations",
    "location": "places",
    "misc": "works, products and events",
}
_GOOD_SCORE, _LARGE_LOSS = 80, 25  # of a kind of behaviour


class Finding(NamedTuple):
    section: str
    lead: str  # the finding, with its size and interval
    detail: str = ""
    examples: Sequence[Json] = ()

    @property
    def text(self) -> str:
        return f"{self.lead} {self.detail}".strip()


def findings(probe: Json) -> list[Finding]:
    parts = (_scores, _names, _removed, _swapped, _behaviour, _calibration)
    return [part(probe) for part in parts]


def headline(probe: Json) -> str:
    accuracy, flips = probe["accuracy"], probe["rename_flip_rate"]
    passed, total = _passed(probe)
    parts = [
        accuracy is not None and f"is right on {accuracy:.0f}% of the pairs",
        flips is not None and f"changes {flips:.0f}% of its verdicts with other names",
        f"passes {passed} of {total} templates",
    ]
    return f"The model {listed([part for part in parts if part])}"


def kind_title(kind: str) -> str:
    return KIND_TITLES.get(kind, kind.replace("_", " "))


def interval(figure: Json, layout: str = ".1f") -> str:
    low, high = figure["low"], figure["high"]
    return "" if low is None else f"{number(low, layout)} to {number(high, layout)}"


def _sized(figure: Json, unit: str = "%", layout: str = ".1f") -> str:
    bounds = interval(figure, layout)
    return number(figure["value"], layout) + unit + f" ({bounds})" * bool(bounds)


def _sign(figure: Json) -> int:
    """0 if its interval allows either."""
    return 0 if figure["low"] is None else int(figure["low"] > 0) - int(figure["high"] < 0)


def _passed(probe: Json) -> tuple[int, int]:
    kinds = [kind["passed"] for kind in probe["behaviour_details"].values()]
    return sum(kind["count"] for kind in kinds), sum(kind["of"] for kind in kinds)


def _scores(probe: Json) -> Finding:
    if not probe["scores"]:
        return Finding("scores", "The pairs have no labels, so there are no scores.")
    metric, baselines = probe["official_metric"], dict(probe["scores"])
    model = baselines.pop("model")
    lead = (
        f"It is right on {_sized(model['accuracy'])} of {counted(probe['pairs'], 'pair')}, "
        f"with a macro-F1 of {_sized(model['macro_f1'], '')}."
    )
    name, best = max(baselines.items(), key=lambda item: item[1][metric]["value"])
    sign = 0 if model["doubt"] else _sign(best["lead"])
    standing = ("is not clearly apart from", "beats", "falls behind")[sign]
    detail = (
        f"In {title(metric)} it {standing} the best baseline, {title(name).lower()}, which has "
        f"{_sized(best[metric], '')}: the difference is {_sized(best['lead'], ' points', '+.1f')}."
    )
    doubt = f" These scores say little, since {model['doubt']}." * bool(model["doubt"])
    return Finding("scores", lead, detail + doubt, model["examples"])


def _names(probe: Json) -> Finding:
    found = probe["renaming"]["all"]
    if not (flips := found["flips"]):
        return Finding("names", "No pair has a name that can be replaced, so none was renamed.")
    lead = (
        f"Other names flip {_sized(flips)} of its verdicts: {flips['count']:,} of the "
        f"{counted(flips['of'], 'pair')} with a name to replace."
    )
    types = {k: v["flips"] for k, v in probe["renaming"]["by_type"].items() if v["flips"]}
    kind, most = max(types.items(), key=lambda item: (item[1]["low"] or 0, item[1]["count"]))
    alone = f"Renaming {TYPE_TITLES[kind]} alone flips {_sized(most)} of {most['of']:,}."
    details = [alone] * bool(most["count"] and len(types) > 1)
    if flips["count"] and (change := found["accuracy_change"]):
        details.append(f"Renaming moves its accuracy by {_sized(change, ' points', '+.1f')}.")
    return Finding("names", lead, " ".join(details), found["examples"])


def _removed(probe: Json) -> Finding:
    return _evidence(probe, "removed", "With the evidence removed")


def _swapped(probe: Json) -> Finding:
    if not probe["evidence"]["swapped"]["decided"]:
        return Finding("evidence", "All pairs are of one story, so no evidence could be swapped.")
    return _evidence(probe, "swapped", "With another pair's evidence")


def _evidence(probe: Json, change: str, opening: str) -> Finding:
    found, labels = probe["evidence"][change], probe["model_labels"]
    if labels == ["SUPPORTS", "REFUTES"]:
        lead = f"{opening}, it keeps {_sized(found['kept'])} of its verdicts."
        supports = _sized(found["verdicts"]["SUPPORTS"])
        detail = f"It has no label for missing information, and says SUPPORTS to {supports}."
        return Finding("evidence", lead, detail, found["examples"])
    verb = "supports" if len(labels) == 2 else "supports or refutes"
    still = "still " * bool(found["decided"]["count"])
    lead = f"{opening}, it {still}{verb} {_sized(found['decided'])} of the claims."
    kept = still and found["kept"]
    detail = (
        f"Where the real evidence had decided it, {_sized(kept)} of the verdicts stay the same."
        if kept
        else ""
    )
    return Finding("evidence", lead, detail, found["examples"])


def _behaviour(probe: Json) -> Finding:
    kinds = sorted(probe["behaviour_details"].items(), key=lambda k: k[1]["passed"]["value"])
    (worst, weakest), (best, strongest) = kinds[0], kinds[-1]
    low, high = (_sized(kind["passed"], layout=".0f") for kind in (weakest, strongest))
    if weakest["passed"]["value"] == strongest["passed"]["value"]:
        lead = f"On made-up pairs it passes {low} of the templates of every kind."
        return Finding("behaviour", lead, "", weakest["examples"])
    lead = (
        f"On made-up pairs it does worst on {kind_title(worst)}, where it passes {low} of the "
        f"templates, and best on {kind_title(best)}, with {high}."
    )
    weak = [kind_title(name) for name, kind in kinds if kind["passed"]["high"] < _GOOD_SCORE]
    weak = ["every kind"] if len(weak) == len(kinds) else weak
    detail = f"It is clearly below {_GOOD_SCORE}% on: {', '.join(weak)}." * bool(weak)
    return Finding(
        "behaviour", lead, f"{detail} {_mislabelled(kinds)}".strip(), weakest["examples"]
    )


def _mislabelled(kinds: list[tuple[str, Json]]) -> str:
    """Where it sees best that a claim is not supported, and yet gives the wrong other label."""
    losses = [
        (k["passed"]["value"] - k["exact"]["value"], name, k) for name, k in kinds if k["exact"]
    ]
    loss, name, kind = max(losses, key=lambda item: item[0])
    if loss < _LARGE_LOSS:
        return ""
    return (
        f"On {kind_title(name)} it often gives the wrong one of the other labels: counting that, "
        f"it passes {_sized(kind['exact'], layout='.0f')}, and not {kind['passed']['value']:.0f}%."
    )


def _calibration(probe: Json) -> Finding:
    if not (found := probe["calibration"]):
        reason = "It gives no probabilities" if probe["scores"] else "There are no labels"
        return Finding("calibration", f"{reason}, so its calibration is not measured.")
    gap = found["overconfidence"]
    standing = ("neither clearly too sure nor too unsure", "too sure", "too unsure")[_sign(gap)]
    lead = f"It is {standing}: its calibration error is {_sized(found['error'], ' points')}."
    detail = (
        f"It gives its verdicts {_sized(found['confidence'])} on average, and "
        f"{probe['accuracy']:.1f}% are right. On this many pairs, chance alone gives a calibrated "
        f"model an error of about {found['error_by_chance']:.1f}."
    )
    shown = probe["scores"]["model"]["examples"][:1]
    return Finding("calibration", lead, detail, [x for x in found["examples"] if x not in shown])
