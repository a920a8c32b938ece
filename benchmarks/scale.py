"""`python -m benchmarks.scale RESULTS SCRATCH [dump] [pairs]`: how each step grows with its input.

`dump` reads generated dumps of a tenth and all of the official size, with 42,305 claims. `pairs`
takes the real pairs in RESULTS once and ten times over. Each step runs through its command.
"""

import json
import os
import subprocess
import sys
import time
from multiprocessing import get_context
from pathlib import Path

import polars as pl

from benchmarks import generated_dump
from factmask.annotation.store import ANNOTATIONS
from factmask.datasets.pairs import PAIRS
from factmask.files import write_json

OFFICIAL_PAGES, UNVERIFIABLE_CLAIMS = 5_416_537, 42_305


def run_step(folder, step, inputs, outputs, **settings):
    options = {
        "inputs": inputs,
        "outputs": outputs,
        "settings": settings,
        "environment": {"data_dir": "data"},
    }
    flags = [f"--{key}={json.dumps(value, default=str)}" for key, value in options.items()]
    command, started = [sys.executable, "-m", "factmask", "step", step, *flags], time.monotonic()
    process = subprocess.Popen(command, cwd=folder, env={**os.environ, "OMP_NUM_THREADS": "1"})
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, f"{step} failed"
    return step, {
        "cpu_seconds": round(usage.ru_utime + usage.ru_stime, 1),
        "wall_seconds": round(time.monotonic() - started, 1),
        "peak_memory_mb": usage.ru_maxrss >> 10,
    }


def apart(function, *arguments):
    """Call in another process, so that our own peak memory does not count as a step's."""
    with get_context("spawn").Pool(1) as pool:
        pool.apply(function, arguments)


def dump_steps(results, folder, size):
    if not (folder / "data/fever/shared_task_dev.jsonl").exists():
        apart(
            generated_dump.write,
            folder / "data/fever",
            OFFICIAL_PAGES * size // 10,
            UNVERIFIABLE_CLAIMS,
        )
    files = {"train": "train.jsonl", "test": "shared_task_dev.jsonl", "dump": "wiki-pages.zip"}
    for receipt, name in files.items():
        run_step(folder, "fetch", {}, {"receipt": receipt}, name=f"fever/{name}")
    index = {"index": "index.json"}
    yield run_step(folder, "index_wiki", {"dump": "dump"}, index)
    yield run_step(
        folder,
        "retrieve",
        {"claims": ["train", "test"], **index},
        {"retrieved": "pages"},
        shard=0,
        shards=1,
    )
    inputs = {**{receipt: receipt for receipt in files}, "retrieved": ["pages"]}
    yield run_step(folder, "read_fever", inputs, {"pairs": "pairs", "texts": "texts"}, settings={})


def repeat_pairs(results, folder, times):
    """FEVER's pairs and annotations, each copy with texts of its own."""
    source = results / "tidied/fever/pairs.parquet"
    shards = sorted(results.glob("annotations/fever/*.parquet"))
    pairs, annotations = PAIRS.read(source), ANNOTATIONS.read(*shards)
    shifts = [copy * (annotations["text_id"].max() + 1) for copy in range(times)]
    copies = (pairs.with_columns(pl.col("claim", "evidence") + shift) for shift in shifts)
    PAIRS.write(folder / "pairs", copies, **PAIRS.about(source))
    copies = (annotations.with_columns(pl.col("text_id") + shift) for shift in shifts)
    ANNOTATIONS.write(folder / "annotations", copies, **ANNOTATIONS.about(shards[0]))


def pair_steps(results, folder, size):
    apart(repeat_pairs, results, folder, size)
    inputs = {"pairs": "pairs", "annotations": ["annotations"], "supersenses": []}
    yield run_step(folder, "mask", inputs, {"masked": "masked"}, mask="oa_ner", settings={})
    model = results / "models/da/fever/oa_ner/seed1"
    inputs = {
        "card": model / "model.json",
        "weights": model / "weights.safetensors",
        "masked": ["masked"],
        "vectors": results / "vectors.arrow",
    }
    yield run_step(folder, "predict", inputs, {"predictions": ["predictions"]}, splits=["test"])
    cell = {"method": "da", "mask": "oa_ner", "train": "fever", "eval": "fever", "seed": 1}
    yield run_step(
        folder,
        "score",
        {"predictions": ["predictions"]},
        {"scores": "scores"},
        runs=[cell],
        resamples=2000,
    )


def main(results, scratch, *groups):
    for group in groups or ("dump", "pairs"):
        figures = {}
        for size in (1, 10):
            folder = Path(scratch).resolve() / f"{group}-{size}"
            steps = {"dump": dump_steps, "pairs": pair_steps}[group]
            for step, usage in steps(Path(results).resolve(), folder, size):
                figures.setdefault(step, {})[f"{size}x"] = usage
                print(group, f"{size}x", step, usage, flush=True)
        write_json(Path(scratch) / f"{group}.json", figures)


if __name__ == "__main__":
    main(*sys.argv[1:])
