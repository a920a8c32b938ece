"""The first screen: whether masking helped, and what to use."""

from factmask.reporting.answer import answer
from factmask.reporting.page.report import Report, Section

PLACE, NAME = 0, "Answer"


def section(report: Report) -> Section:
    found = answer(report.results, report.table("overlap"))
    return Section(found.headline, {"paragraphs": found.paragraphs, **report.description})
