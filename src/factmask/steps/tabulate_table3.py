"""Table 3 and its companions."""

from pathlib import Path

from factmask.evaluation.scores import SCORES, Basis
from factmask.files import write_json, write_text
from factmask.reporting import table3
from factmask.reporting.csv_files import write_csv
from factmask.reporting.table3_markup import as_latex, as_markdown


def run(
    scores: Path,
    metrics: Path,
    table: Path,
    accuracy: Path,
    description: Path,
    text: Path,
    markdown: Path,
    latex: Path,
) -> None:
    """`metrics` is not read. As an input, it is brought up to date whenever the table is."""
    frame = SCORES.read(scores)
    means = table3.table(frame)
    described = table3.describe(frame, Basis.of([SCORES.about(scores)]))
    write_csv(table, means)
    write_csv(accuracy, table3.table(frame, "accuracy"))
    write_json(description, described)
    write_text(text, table3.as_text(means, described))
    write_text(markdown, as_markdown(frame, described))
    write_text(latex, as_latex(frame, described))
