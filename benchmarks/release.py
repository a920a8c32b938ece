"""`python -m benchmarks.release DATA_DIR FOLDER [commands|demo|quick ...]`: against release 0.1.0.

For `commands`, each side trains the quick preset's models on the sample, since a network's speed
does not depend on what it learnt. The pairs are Climate-FEVER's. `quick` takes about an hour for
each side. Run it on an idle Linux machine, in a git checkout.
"""

import ctypes
import os
import resource
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from itertools import islice
from pathlib import Path

import polars as pl
from tabulate import tabulate

from factmask.datasets import climate_fever

RELEASE = "c596ba3"
CHECKOUT = Path(__file__).parents[1]
MODEL = "results/models/da/fever/{}/seed1"
COMMANDS = {
    "`predict`, unmasked, 7,000 pairs": ["predict", MODEL.format("lexicalized"), "../many.csv"],
    "`predict`, `oa_ner`, 7,000 pairs": ["predict", MODEL.format("oa_ner"), "../many.csv"],
    "`mask`, `oa_ner`, 7,000 pairs": ["mask", "../many.csv", "--mask=oa_ner"],
    "`predict`, unmasked, one pair": ["predict", MODEL.format("lexicalized"), "../one.csv"],
    "`predict`, `oa_ner`, one pair": ["predict", MODEL.format("oa_ner"), "../one.csv"],
}
PR_SET_CHILD_SUBREAPER = 36


def timed(code, folder, *arguments):
    """Wall and CPU seconds, those of workers and of the job server included."""

    def cpu():
        with suppress(ChildProcessError):
            while os.wait():
                pass
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    folder.mkdir(parents=True, exist_ok=True)
    environment = os.environ | {"PYTHONPATH": str(code / "src")}
    used, started = cpu(), time.monotonic()
    done = subprocess.run(
        [sys.executable, "-m", *arguments], cwd=folder, env=environment, capture_output=True
    )
    if done.returncode:
        sys.exit(done.stderr.decode())
    return time.monotonic() - started, cpu() - used


def workflow(code, folder, preset, config, *targets):
    options = [
        f"--snakefile={code}/Snakefile",
        f"--configfile={code}/workflow/presets/{preset}.yaml",
    ]
    return timed(
        code, folder, "snakemake", *options, "--cores=2", f"--config={config}", "--", *targets
    )


def commands(sides, data_dir, folder):
    pairs = climate_fever.read(next(data_dir.glob("climate_fever/climate-fever.jsonl*")))
    rows = islice(((p.claim, *p.evidence) for p in pairs if p.split == "test"), 7_000)
    frame = pl.DataFrame(list(rows), ["claim", "evidence"], orient="row")
    frame.write_csv(folder / "many.csv")
    frame.head(1).write_csv(folder / "one.csv")
    for side in sides:  # its models, and one call that fills the caches
        cards = [f"{MODEL.format(mask)}/model.json" for mask in ("lexicalized", "oa_ner")]
        workflow(*side, "quick", "sample=true", *cards)
        timed(*side, "factmask", *list(COMMANDS.values())[-1], "--output=out.csv")
    for name, command in COMMANDS.items():
        yield name, *(timed(*side, "factmask", *command, "--output=out.csv") for side in sides)


def whole_run(sides, preset, config, target):
    """From an empty folder, with the downloads and the supersense tagger in the cache."""
    for code, folder in sides:
        workflow(code, folder / "tagger", preset, config, "results/tagger.json")
        shutil.rmtree(folder / preset, ignore_errors=True)
        yield workflow(code, folder / preset, preset, config, target)


def demo(sides, data_dir, folder):
    yield "`make demo`", *whole_run(sides, "demo", "sample=true", "results/report.html")


def quick(sides, data_dir, folder):
    run = whole_run(sides, "quick", f"data_dir={data_dir}", "results/table3.csv")
    yield "The quick preset to Table 3", *run


def main(data_dir, folder, *groups):
    data_dir, folder = Path(data_dir).resolve(), Path(folder).resolve()
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)  # so that orphans' time counts
    (release := folder / "release").mkdir(parents=True, exist_ok=True)
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=CHECKOUT)
    subprocess.run(["tar", "x"], input=archive, cwd=release, check=True)
    sides = [(release, folder / "then"), (CHECKOUT, folder / "now")]
    known = {"commands": commands, "demo": demo, "quick": quick}
    table = [
        [name, *then, *now, min(a / b for a, b in zip(then, now, strict=True))]
        for group in groups or known
        for name, then, now in known[group](sides, data_dir, folder)
    ]
    heads = ["Seconds", "0.1.0, wall", "CPU", "Now, wall", "CPU", "Lower ratio"]
    print(tabulate(table, heads, "github", floatfmt=["", *[".1f"] * 4, ".2f"]))


if __name__ == "__main__":
    main(*sys.argv[1:])
