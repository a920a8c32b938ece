"""One self-contained page with all results, and its first screen as text."""

import textwrap
from pathlib import Path

from factmask.evaluation.design import Design
from factmask.evaluation.results import Results
from factmask.files import write_text
from factmask.reporting.answer import answer
from factmask.reporting.page.render import render
from factmask.reporting.page.report import Report


def run(scores: list[Path], page: Path, text: Path, design: Design, **files: list[Path]) -> None:
    """Any other input of the rule is there for the sections to read."""
    report = Report(Results.read(scores, design), files)
    write_text(page, render(report))
    found = answer(report.results, report.table("overlap"))
    paragraphs = [f"{found.headline}.", *found.paragraphs, report.description["note"]]
    wrapped = [textwrap.fill(paragraph, 100) for paragraph in paragraphs if paragraph]
    write_text(text, "\n\n".join(wrapped) + "\n")
