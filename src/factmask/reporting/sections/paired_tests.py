"""Each comparison, with its interval and its verdict."""

from typing import Any

from factmask.reporting.names import direction, number, p_text, system_title, title
from factmask.reporting.page.report import Report, Section

PLACE, NAME = 30, "Tests"


def section(report: Report) -> Section | None:
    tests, design = report.results.tests, report.results.design
    if tests.is_empty():
        return None
    families: dict[str, list[Any]] = {}
    for test in tests.sort("family", "eval", "train", maintain_order=True).to_dicts():
        families.setdefault(_family_title(test["family"]), []).append(_row(test))
    significant, untested = (
        tests["verdict"].is_in(["better", "worse"]).sum(),
        tests["p"].null_count(),
    )
    heading = f"Of {len(tests)} comparisons, {significant} show a significant difference"
    heading += f", and {untested} allow no verdict" * bool(untested)
    return Section(heading, {"families": families, "level": 100 * design.confidence})


def _row(test: dict[str, Any]) -> tuple[Any, ...]:
    low, high, difference = (number(test[key], "+.1f") for key in ("low", "high", "difference"))
    return (
        direction(test["train"], test["eval"]),
        system_title(test["method"], test["mask"]),
        (test["verdict"], test["doubt"] or ""),
        difference,
        f"{low} to {high}",
        p_text(test["p"]),
        p_text(test["p_holm"]),
    )


def _family_title(family: str) -> str:
    name = family.removesuffix("_extra")
    compared = {
        "methods": "Other methods against Lexicalized",
        "domains": "Training in another domain against training in the test set's own",
    }.get(name, f"Each mask against none, with {title(name.removesuffix('_masks'))}")
    return compared if name == family else f"{compared}, on the further test sets"
