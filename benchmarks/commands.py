"""`python -m benchmarks.commands DATA_DIR MODEL FOLDER [NAME ...]`: each command, and at ten times.

MODEL is a model folder. The pairs are ARC's. Times include start-up. Where Python has the
same call, it is timed too, as a script.
"""

import sys
from pathlib import Path

import polars as pl
from tabulate import tabulate

from benchmarks.timing import count_orphans, timed
from factmask.datasets import arc

CHECKOUT = Path(__file__).parents[1]
# The smaller number of pairs, the command, and the call on the frame `pairs`.
WORK = {
    "mask": (1_000, "mask in.csv --mask=oa_ner -o out.csv", "Masker().mask_frame(pairs)"),
    "predict": (1_000, "predict {model} in.csv", "Model('{model}').predict_frame(pairs)"),
    "predict ready": (15, "predict ready in.csv", "Model('ready').predict_frame(pairs)"),
    "probe": (200, "probe {model} in.csv -o probe", "probe('{model}', pairs)"),
    "clean": (1_000, "clean in.csv -o out.csv", "clean(pairs)"),
    "audit": (1_000, "audit in.csv", None),
    "score": (1_000, "score in.csv --prediction first second", None),
}  # fmt: skip
SCRIPT = "import factmask, polars; pairs = polars.read_csv('in.csv'); factmask.{}"


def pairs_of(data_dir):
    names = ("stances_train", "stances_test", "bodies")
    pairs = arc.read(*(data_dir / "arc" / f"arc_{name}.csv" for name in names))
    rows = [(pair.claim, *pair.evidence, pair.label) for pair in pairs]
    frame = pl.DataFrame(rows, ["claim", "evidence", "label"], orient="row")
    guesses = {name: pl.col("label").shuffle(n) for n, name in enumerate(("first", "second"))}
    return frame.with_columns(**guesses).sample(fraction=1, shuffle=True, seed=0)


def main(data_dir, model, folder, *names):
    count_orphans()
    pairs, model, folder = pairs_of(Path(data_dir)), Path(model).resolve(), Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    table = []
    for name in names or WORK:
        few, command, call = WORK[name]
        ways = {"command": ["-m", "factmask", *(w.format(model=model) for w in command.split())]}
        if call:
            ways["Python"] = ["-c", SCRIPT.format(call.format(model=model))]
        times = {way: [] for way in ways}
        for count in (few, 10 * few):
            pairs.head(count).write_csv(folder / "in.csv")
            for way, arguments in ways.items():
                times[way] += timed(CHECKOUT, folder, *arguments)
        table += [[f"`{name}`, {way}", few, *row, row[3] / row[1]] for way, row in times.items()]
    heads = ["Seconds", "Pairs", "Wall", "CPU", "Ten times, wall", "CPU", "Growth"]
    print(tabulate(table, heads, "github", floatfmt=".1f", intfmt=","))


if __name__ == "__main__":
    main(*sys.argv[1:])
