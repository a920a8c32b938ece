"""CPU time and memory of `factmask mask`, against the time spent inside its annotator.

Usage: python -m benchmarks.mask_command DATA_DIR [PAIRS]

Each pair is a FEVER training claim with the next claim as its evidence.
"""

import json
import resource
import sys
import tempfile
import time
from itertools import islice, pairwise
from pathlib import Path

from factmask.cli.main import main


def write_pairs(data_dir, count, path):
    from factmask.tables.reading import read_rows
    from factmask.tables.table import Table

    rows = read_rows(Table(next(data_dir.glob("fever/train.jsonl*")), ["claim"]))
    with path.open("w") as file:
        for first, second in islice(pairwise(rows), count):
            print(json.dumps({"claim": first.values[0], "evidence": second.values[0]}), file=file)


def measure(data_dir, count):
    inside, peaks = [], []

    def timed(function):
        def call(*arguments):
            start = time.process_time()
            result = function(*arguments)
            inside.append(time.process_time() - start)
            peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024)
            return result

        return call

    def load(*arguments):
        annotator = load_annotator(*arguments)
        annotator.annotate = timed(annotator.annotate)
        return annotator

    from factmask.annotation import workers

    load_annotator, workers.load_annotator = workers.load_annotator, timed(load)
    with tempfile.TemporaryDirectory() as folder:
        start = time.process_time()
        write_pairs(data_dir, count, pairs := Path(folder, "pairs.jsonl"))
        preparing = time.process_time() - start
        main(["mask", str(pairs), "--mask=oa_ner", "--cores=1", f"--output={folder}/masked.jsonl"])
    total = time.process_time() - preparing
    print(f"{total:.1f} s in all, {sum(inside):.1f} s in the annotator: {total / sum(inside):.3f}x")
    print("Peak MB after each tenth:", *(peaks[len(peaks) * n // 10 - 1] for n in range(1, 11)))


if __name__ == "__main__":
    measure(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 100_000)
