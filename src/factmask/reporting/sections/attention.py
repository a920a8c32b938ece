"""The kinds of word that unmasked models look at when they err."""

from factmask.files import read_json
from factmask.reporting.figure1 import subject
from factmask.reporting.page.report import Report, Section

PLACE, NAME = 60, "Attention"


def section(report: Report) -> Section | None:
    found = [s for s in map(read_json, report.files["attention"]) if s["attended"]["words"]]
    if not found:
        return None
    attended, evidence = (
        sum(s[part]["noun_share"] * s[part]["words"] for s in found)
        / sum(s[part]["words"] for s in found)
        for part in ("attended", "evidence")
    )
    heading = (
        f"Nouns are {attended:.0f}% of the words that a wrong model looks at most, and "
        f"{evidence:.0f}% of all evidence words"
    )
    return Section(heading, {"summaries": {subject(summary): summary for summary in found}})
