"""`python -m benchmarks.probe_time MODEL FILE ...`: `factmask probe`, and the model's share of it.

The model's own time is that of loading it and of answering the pairs. The whole is this process,
with all its imports.
"""

import sys
import time
from functools import wraps

import numpy as np


def clocks():
    return np.array([time.process_time(), time.perf_counter()])


def main(*arguments):
    started, own = clocks() * [0, 1], np.zeros(2)

    def timed(method):
        @wraps(method)
        def run(*given, **named):
            before, result = clocks(), method(*given, **named)
            own[:] += clocks() - before
            return result

        return run

    from factmask.api.model import Model
    from factmask.cli.main import main as factmask

    Model.__init__, Model.answers = timed(Model.__init__), timed(Model.answers)
    factmask(["probe", *arguments])
    for name, whole, part in zip(("CPU", "wall"), clocks() - started, own, strict=True):
        print(f"{name}: probe {whole:.1f} s, model {part:.1f} s, ratio {whole / part:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
