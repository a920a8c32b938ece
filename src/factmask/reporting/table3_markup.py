"""Table 3 as Markdown and LaTeX, with the spread over seeds."""

from collections.abc import Mapping
from functools import partial
from itertools import count
from typing import Any

import polars as pl
from tabulate import tabulate

from factmask.reporting import footnotes, table3
from factmask.reporting.names import title

_LATEX_ESCAPES = str.maketrans({
    **{character: f"\\{character}" for character in "&%$#_{}"},
    "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "\\": r"\textbackslash{}",
    "→": r"$\rightarrow$", "±": r"$\pm$", footnotes.DOUBT_MARK: r"$^\dagger$",
})  # fmt: skip


def as_markdown(scores: pl.DataFrame, description: Mapping[str, Any]) -> str:
    headers = [f"{pair} ({metric})" for pair, metric in _headers(description)]
    body = tabulate(
        _rows(scores, description),
        ["Mask", *headers],
        tablefmt="pipe",
        disable_numparse=True,
        colalign=["left", *["right"] * len(headers)],
    )
    return f"{body}\n\n{_caption(description)}\n"


def as_latex(scores: pl.DataFrame, description: Mapping[str, Any]) -> str:
    def line(*cells: str) -> str:
        return " & ".join(cell.translate(_LATEX_ESCAPES) for cell in cells) + r" \\"

    pairs, metrics = zip(*_headers(description), strict=True)
    lines = [
        r"% Needs \usepackage{booktabs}.",
        r"\begin{table*}",
        r"\centering",
        rf"\begin{{tabular}}{{l{'r' * len(pairs)}}}",
        r"\toprule",
        line("", *pairs),
        line("Mask", *metrics),
        r"\midrule",
        *(line(*row) for row in _rows(scores, description)),
        r"\bottomrule",
        r"\end{tabular}",
        rf"\caption{{{_caption(description).translate(_LATEX_ESCAPES)}}}",
        r"\end{table*}",
    ]
    return "\n".join(lines) + "\n"


def _headers(description: Mapping[str, Any]) -> list[tuple[str, str]]:
    return [
        (f"{title(column['train'])}→{title(column['eval'])}", title(column["metric"]))
        for column in description["columns"].values()
    ]


def _rows(scores: pl.DataFrame, description: Mapping[str, Any]) -> list[list[str]]:
    def cell(mask: str, column: int, mean: float, spread: float | None) -> str:
        score = f"{mean:.2f}" if spread is None else f"{mean:.2f} ± {spread:.2f}"
        return table3.marked(score, description, mask, column)

    means, spreads = table3.table(scores), table3.table(scores, summary=pl.Expr.std)
    return [
        [title(row[0]), *map(partial(cell, row[0]), count(), row[1:], spread[1:])]
        for row, spread in zip(means.rows(), spreads.rows(), strict=True)
    ]


def _caption(description: Mapping[str, Any]) -> str:
    seeds = len(description["seeds"])
    basis = f"mean ± standard deviation over {seeds} seeds" if seeds > 1 else "one seed"
    return " ".join([f"Scores in percent, {basis}.", *footnotes.all_notes(description)])
