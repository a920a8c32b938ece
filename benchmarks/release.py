"""`python -m benchmarks.release DATA_DIR FOLDER`: the commands against those of release 0.1.0.

Each side trains the quick preset's models on the sample, since a network's speed does not depend
on what it learnt. The pairs are Climate-FEVER's. Run it on an idle machine, in a git checkout.
"""

import os
import resource
import subprocess
import sys
import time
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


def timed(code, folder, *arguments):
    """Wall and CPU seconds, the workers' included."""

    def clocks():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.monotonic(), usage.ru_utime + usage.ru_stime

    environment, before = os.environ | {"PYTHONPATH": str(code / "src")}, clocks()
    done = subprocess.run(
        [sys.executable, "-m", *arguments], cwd=folder, env=environment, capture_output=True
    )
    if done.returncode:
        sys.exit(done.stderr.decode())
    return [now - then for now, then in zip(clocks(), before, strict=True)]


def prepare(code, folder):
    """Its models, and one call that fills the caches."""
    folder.mkdir(exist_ok=True)
    cards = [f"{MODEL.format(mask)}/model.json" for mask in ("lexicalized", "oa_ner")]
    preset = f"--configfile={code}/workflow/presets/quick.yaml"
    options = [f"--snakefile={code}/Snakefile", preset, "--cores=all", "--config=sample=true"]
    timed(code, folder, "snakemake", *options, "--", *cards)
    timed(code, folder, "factmask", *list(COMMANDS.values())[-1], "--output=out.csv")


def main(data_dir, folder):
    (release := folder / "release").mkdir(parents=True, exist_ok=True)
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=CHECKOUT)
    subprocess.run(["tar", "x"], input=archive, cwd=release, check=True)
    pairs = climate_fever.read(next(data_dir.glob("climate_fever/climate-fever.jsonl*")))
    rows = islice(((p.claim, *p.evidence) for p in pairs if p.split == "test"), 7_000)
    frame = pl.DataFrame(list(rows), ["claim", "evidence"], orient="row")
    frame.write_csv(folder / "many.csv")
    frame.head(1).write_csv(folder / "one.csv")
    sides = [(release, folder / "then"), (CHECKOUT, folder / "now")]
    for side in sides:
        prepare(*side)
    table = []
    for name, command in COMMANDS.items():
        then, now = (timed(*side, "factmask", *command, "--output=out.csv") for side in sides)
        table.append([name, *then, *now, min(a / b for a, b in zip(then, now, strict=True))])
    heads = ["Seconds", "0.1.0, wall", "CPU", "Now, wall", "CPU", "Lower ratio"]
    print(tabulate(table, heads, "github", floatfmt=".1f"))


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
