"""From our defaults to the authors' protocol, a step at a time."""

from pathlib import Path

import polars as pl

from factmask.evaluation.scores import read_scores
from factmask.files import write_json
from factmask.reporting.csv_files import write_csv
from factmask.reporting.drawing import save_png
from factmask.reporting.footnotes import describe
from factmask.reporting.paper import ladder
from factmask.reporting.paper.columns import Source


def run(
    scores: list[Path],
    table: Path,
    details: Path,
    figure: Path,
    sources: dict[str, dict[str, Source]],
    confidence: float,
) -> None:
    """There is a file of scores for each step of `sources`."""
    steps = {step: read_scores([path]) for step, path in zip(sources, scores, strict=True)}
    rows = [
        {"step": step, **cell}
        for step, scored in steps.items()
        for cell in ladder.cells(*scored, sources[step], confidence)
    ]
    frame, described = (
        pl.DataFrame(rows, infer_schema_length=None),
        [describe(*s) for s in steps.values()],
    )
    write_csv(table, frame.select("step", "mask", "cell", "value", "paper"))
    about = {key: described[0][key] for key in ("format_version", "data", "note", "files")}
    made_with = {step: each["made_with"] for step, each in zip(steps, described, strict=True)}
    write_json(
        details,
        about | {"made_with": made_with, "distances": ladder.distances(frame), "cells": rows},
    )
    save_png(ladder.draw(frame, about["note"]), figure)
