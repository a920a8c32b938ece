"""`python -m benchmarks RESULTS OUTPUT [NAME ...]`: speed as ratios, on the real pairs.

RESULTS is the results folder of a run with spaCy. Everything runs on one thread and is timed in
CPU seconds, so other work on the machine matters little.
"""

import os
import sys
from pathlib import Path

for variable in (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "POLARS_MAX_THREADS",
):
    os.environ[variable] = "1"


def main(results, output, *groups):
    from benchmarks import annotation, model
    from factmask.files import write_json

    figures = {}
    for group in groups or ("model", "annotation"):
        measure = {"model": model.measure, "annotation": annotation.measure}[group]
        for name, ours, peer in measure(Path(results)):
            figures[name] = {
                "ours": round(ours, 1),
                "peer": round(peer, 1),
                "ratio": round(ours / peer, 2),
            }
            print(name, figures[name], flush=True)
    write_json(Path(output), figures)


main(*sys.argv[1:])
