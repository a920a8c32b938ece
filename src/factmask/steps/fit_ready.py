"""`ready`'s own parts. Each candidate head is scored on domains that were left out of its fit."""

from pathlib import Path

import numpy as np
import polars as pl

from factmask.datasets.catalog import CATALOG
from factmask.datasets.labels import LABEL_SPACES
from factmask.evaluation import metrics
from factmask.evaluation.calibration import calibration_error, reliability
from factmask.models.ready.head import LOGITS, stances_of
from factmask.models.ready.parts import Parts, read_parts, write_parts
from factmask.models.ready.settings import ENCODER
from factmask.reporting.csv_files import write_csv
from factmask.training.ready_head import NEVER, Domain, fit_head

_PENALTIES = (3.0, 1.0, 0.3, 0.1)
_UNCHANGED = {
    "head/weight": np.eye(LOGITS, LOGITS + 1, dtype=np.float32),
    "head/bias": np.array([0] * LOGITS + [NEVER], np.float32),
}


def run(
    readings: list[Path],
    ranges: Path,
    parts: Path,
    choices: Path,
    names: list[str],
    fitted: list[str],
) -> None:
    domains = dict(zip(names, map(Domain.read, readings), strict=True))

    def fit(penalty: float | None, without: str | None = None) -> Parts:
        return fit_head([domains[name] for name in fitted if name != without], penalty)

    rows: list[tuple[str, float | None, str, float, float, float]] = []
    for name, domain in domains.items():
        rows.append(("encoder", None, name, *_scores(domain, _UNCHANGED)))
        rows.append(("calibrated", None, name, *_scores(domain, fit(None, name))))
        rows += [("full", x, name, *_scores(domain, fit(x, name))) for x in _PENALTIES]
    columns = [
        "head",
        "penalty",
        "left_out",
        "macro_f1",
        "calibration_error",
        "decided_if_mismatched",
    ]
    table = pl.DataFrame(rows, columns, orient="row")
    best = max(_PENALTIES, key=lambda x: table.filter(penalty=x)["macro_f1"].sum())
    write_csv(choices, table.with_columns(chosen=pl.col("penalty").eq_missing(best)))
    credits = {CATALOG[name].title: CATALOG[name].credit for name in fitted}
    # The table of verifiers applies `calibration` to the public model.
    calibration = fit_head([domains[name] for name in fitted], None, "calibration")
    arrays = {**read_parts(ranges), **fit(best), **calibration}
    write_parts(parts, arrays, encoder=ENCODER, fitted_on=credits, penalty=best)


def _scores(domain: Domain, head: Parts) -> tuple[float, float, float]:
    space = domain.space
    probabilities = space.probabilities(stances_of(domain.readings, head))
    said = pl.Series(space.labels).gather(probabilities.argmax(axis=1))
    f1 = metrics.macro_f1(metrics.confusion_matrix(domain.labels, said, space))
    error = calibration_error(reliability(probabilities, space.gold(domain.labels)))
    verdicts = LABEL_SPACES["fever"].probabilities(stances_of(domain.mismatched, head)).argmax(1)
    return float(f1), error, 100 * float(np.mean(verdicts < 2))
