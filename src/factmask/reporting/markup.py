"""A grid as plain text, Markdown and LaTeX, with the spread over seeds."""

import textwrap
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from tabulate import tabulate

from factmask.files import write_json, write_text
from factmask.reporting.footnotes import notes
from factmask.reporting.grid import DOUBT_MARK, Grid
from factmask.reporting.names import title

_LATEX_ESCAPES = str.maketrans({
    **{character: f"\\{character}" for character in "&%$#_{}"},
    "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "\\": r"\textbackslash{}",
    "→": r"$\rightarrow$", "±": r"$\pm$", DOUBT_MARK: r"$^\dagger$",
})  # fmt: skip


def write_companions(table: Path, heading: str, grid: Grid, description: Mapping[str, Any]) -> None:
    """The .json, .txt, .md and .tex beside a CSV table."""
    write_json(table.with_suffix(".json"), description)
    write_text(table.with_suffix(".txt"), f"{heading}, in percent\n\n{as_text(grid, description)}")
    write_text(table.with_suffix(".md"), as_markdown(grid, description))
    write_text(table.with_suffix(".tex"), as_latex(grid, description))


def as_text(grid: Grid, description: Mapping[str, Any]) -> str:
    footer = "\n".join(textwrap.fill(note, 100) for note in _notes(description))
    return "\n\n".join([*_tables(grid, "{}\n{}\n{}", "simple"), footer]) + "\n"


def as_markdown(grid: Grid, description: Mapping[str, Any]) -> str:
    return "\n\n".join([*_tables(grid, "{} {} ({})", "pipe"), " ".join(_notes(description))]) + "\n"


def as_latex(grid: Grid, description: Mapping[str, Any]) -> str:
    def line(*cells: str) -> str:
        return " & ".join(cell.translate(_LATEX_ESCAPES) for cell in cells) + r" \\"

    lines = [r"% Needs \usepackage{booktabs}."]
    for part in grid.parts():
        lines += [
            r"\begin{table*}",
            r"\centering",
            rf"\begin{{tabular}}{{l{'r' * len(part.columns)}}}",
            r"\toprule",
            line("", *(f"{title(column.train)} →" for column in part.columns)),
            line("", *(title(column.target) for column in part.columns)),
            line("", *(f"({title(column.metric)})" for column in part.columns)),
            r"\midrule",
            *(line(*row) for row in _rows(part)),
            r"\bottomrule",
            r"\end{tabular}",
            rf"\caption{{{' '.join(_notes(description)).translate(_LATEX_ESCAPES)}}}",
            r"\end{table*}",
        ]
    return "\n".join(lines) + "\n"


def _tables(grid: Grid, header: str, style: str) -> Iterator[str]:
    for part in grid.parts():
        heads = [
            header.format(f"{title(train)} →", title(target), title(metric))
            for train, target, metric in part.columns
        ]
        yield tabulate(_rows(part), ["", *heads], style, disable_numparse=True)


def _rows(grid: Grid) -> list[list[str]]:
    return [
        [line.title]
        + [f"{c.mean:.2f}{'' if c.sd is None else f' ± {c.sd:.2f}'}{c.marks}" for c in line.cells]
        for line in grid.lines
    ]


def _notes(description: Mapping[str, Any]) -> list[str]:
    seeds = len(description["seeds"])
    basis = f"mean ± standard deviation over {seeds} seeds" if seeds > 1 else "one seed"
    return [f"Scores in percent, {basis}.", *notes(description)]
