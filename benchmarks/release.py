"""`python -m benchmarks.release DATA_DIR FOLDER [commands|demo|quick ...]`: against release 0.1.0.

For `commands`, each side trains the quick preset's models on the sample, since a network's speed
does not depend on what it learnt. The pairs are Climate-FEVER's. `quick` takes about an hour in
all. Run it on an idle Linux machine, in a git checkout.
"""

import shutil
import subprocess
import sys
from itertools import islice
from pathlib import Path

import numpy as np
import polars as pl
from tabulate import tabulate

from benchmarks.timing import count_orphans, timed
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
TURNS = 3  # of each command, the sides taking turns; the median counts


def workflow(code, folder, preset, config, *targets):
    options = [
        f"--snakefile={code}/Snakefile",
        f"--configfile={code}/workflow/presets/{preset}.yaml",
    ]
    return timed(
        code, folder, "-m", "snakemake", *options, "--cores=2", f"--config={config}", "--", *targets
    )


def commands(sides, data_dir, folder):
    pairs = climate_fever.read(next(data_dir.glob("climate_fever/climate-fever.jsonl*")))
    rows = islice(((p.claim, *p.evidence) for p in pairs if p.split == "test"), 7_000)
    frame = pl.DataFrame(list(rows), ["claim", "evidence"], orient="row")
    frame.write_csv(folder / "many.csv")
    frame.head(1).write_csv(folder / "one.csv")
    for side in reversed(sides):  # its models, and one call that fills the caches
        cards = [f"{MODEL.format(mask)}/model.json" for mask in ("lexicalized", "oa_ner")]
        workflow(*side, "quick", "sample=true", *cards)
        timed(*side, "-m", "factmask", *list(COMMANDS.values())[-1], "--output=out.csv")
    for name, command in COMMANDS.items():
        turns = [
            [timed(*side, "-m", "factmask", *command, "--output=out.csv") for side in sides]
            for _ in range(TURNS)
        ]
        yield name, *np.median(turns, axis=0)


def whole_run(sides, preset, config, target):
    """From an empty folder, with the downloads and the supersense tagger in the cache."""
    for code, folder in reversed(sides):  # the release's own downloader is not installed
        cached = "results/tagger.json", "results/vectors.arrow"
        workflow(code, folder / f"for-{preset}", preset, config, *cached)
    for code, folder in sides:
        shutil.rmtree(folder / preset, ignore_errors=True)
        yield workflow(code, folder / preset, preset, config, target)


def demo(sides, data_dir, folder):
    yield "`make demo`", *whole_run(sides, "demo", "sample=true", "results/report.html")


def quick(sides, data_dir, folder):
    run = whole_run(sides, "quick", f"data_dir={data_dir}", "results/table3.csv")
    yield "The quick preset to Table 3", *run


def main(data_dir, folder, *groups):
    data_dir, folder = Path(data_dir).resolve(), Path(folder).resolve()
    count_orphans()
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
