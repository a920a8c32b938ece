"""`python -m benchmarks.probe_table RESULTS STANCES OUTPUT NAME=MODEL...`: docs/probe.md's table.

RESULTS is the results folder of a run with FEVER, and STANCES is Factcheck-Bench's
subtask3_claim_evidence_stance.jsonl. A probe that OUTPUT already holds is not run again.
"""

import subprocess
import sys
from pathlib import Path

import polars as pl
from tabulate import tabulate

from factmask.datasets import factcheck_bench
from factmask.datasets.pairs import read_split
from factmask.files import read_json

SAMPLE = 300


def write_files(results, stances, output):
    folder = results / "datasets/fever"
    fever = read_split(folder / "pairs.parquet", folder / "texts.parquet", "test")
    bench = pl.DataFrame(factcheck_bench.read(stances))
    frames = {
        "fever": pl.DataFrame(fever).select("claim", "evidence", "label"),
        "factcheck_bench": bench.select("claim", pl.col("evidence").list.first(), "label"),
    }
    output.mkdir(parents=True, exist_ok=True)
    for name, frame in frames.items():
        frame.write_parquet(output / f"{name}.parquet")
    return [output / f"{name}.parquet" for name in frames]


def with_interval(figure):
    return f"{figure['value']:.1f} ({figure['low']:.0f}–{figure['high']:.0f})"


def column(probes):
    cells = {}
    for name, probe in probes.items():
        figures = {
            "accuracy": probe["scores"]["model"]["accuracy"],
            "macro-F1": probe["scores"]["model"]["macro_f1"],
            "calibration error": probe["calibration"]["error"],
            "flips when renamed": probe["renaming"]["all"]["flips"],
            "decides without evidence": probe["evidence"]["removed"]["decided"],
            "decides on another's evidence": probe["evidence"]["swapped"]["decided"],
        }
        cells |= {f"{name}: {title}": with_interval(figure) for title, figure in figures.items()}
    kinds = probe["behaviour_details"]
    return cells | {kind: with_interval(found["passed"]) for kind, found in kinds.items()}


def main(results, stances, output, *models):
    files, columns = write_files(Path(results), Path(stances), Path(output)), {}
    for name, _, model in (given.partition("=") for given in models):
        probes = {}
        for file in files:
            folder = Path(output) / name / file.stem
            if not (folder / "probe.json").exists():
                arguments = [model, file, f"--sample={SAMPLE}", f"--output={folder}"]
                command = [sys.executable, "-m", "benchmarks.probe_time", *arguments]
                subprocess.run(command, check=True)
            probes[file.stem] = read_json(folder / "probe.json")
        columns[name] = column(probes)
    rows = [[row, *(cells[row] for cells in columns.values())] for row in columns[name]]
    print(tabulate(rows, ["", *columns], "github"))


if __name__ == "__main__":
    main(*sys.argv[1:])
