"""The table of verifiers on many domains."""

import textwrap
from pathlib import Path

import numpy as np
import polars as pl

from factmask.datasets.labels import LABEL_SPACES
from factmask.diagnosis.verifiers import Contest, Outcome, Probabilities
from factmask.evaluation.questions import ANSWERS, QUESTIONS, read_questions
from factmask.files import read_json, write_text
from factmask.models.needs import READY
from factmask.models.ready.head import stances_of
from factmask.models.ready.parts import read_parts
from factmask.models.ready.settings import PARTS
from factmask.reporting import verifiers
from factmask.reporting.csv_files import write_csv


def run(
    questions: Path,
    answers: list[Path],
    times: Path,
    table: Path,
    text: Path,
    markdown: Path,
    names: list[str],
    reference: str,
    unseen: list[str],
    fitted: list[str],
) -> None:
    """`names` has the verifier of each file of answers. `fitted` are no test of `ready`."""
    given: dict[str, list[Probabilities]] = {}
    for name, file in zip(names, answers, strict=True):
        given.setdefault(name, []).append(ANSWERS.read(file)["probabilities"].to_numpy())
    stances = stances_of(np.log(given[reference][0] + 1e-30), read_parts(PARTS), "calibration")
    given[f"{reference}, calibrated"] = [LABEL_SPACES["fever"].probabilities(stances)]
    contest = Contest(read_questions(questions), QUESTIONS.about(questions)["labels"], given)
    groups = {
        verifiers.UNSEEN: unseen,
        verifiers.ALL: [x for x in contest.spaces if x not in fitted],
    }
    groups, timed, lead = (
        {k: v for k, v in groups.items() if v},
        read_json(times),
        (READY, reference),
    )
    found = contest.outcomes(groups, lead) + verifiers.speeds(timed, groups)
    frame = pl.DataFrame(found, Outcome._fields, orient="row", infer_schema_length=None).fill_nan(
        None
    )
    write_csv(table, frame)
    found, sizes = (
        [Outcome(*row) for row in frame.rows()],
        {x: len(contest.given(x)) for x in contest.spaces},
    )
    footer = textwrap.fill(verifiers.notes(timed, groups, fitted, reference), 100)
    for file, style in ((text, "simple"), (markdown, "github")):
        write_text(
            file, f"{verifiers.table(found, sizes, list(groups), lead, style)}\n\n{footer}\n"
        )
