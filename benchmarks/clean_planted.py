"""Whether `factmask clean` finds a planted give-away, and nothing once the labels are shuffled.

Usage: python -m benchmarks.clean_planted DATA_DIR [SHUFFLES]
"""

import sys
from pathlib import Path

import numpy as np
import polars as pl
from sklearn.metrics import roc_auc_score

from factmask.api.cleaning import clean
from factmask.datasets import own
from factmask.datasets.own_settings import Layout

FILES = [
    "counterfactual_snli/original/train.tsv",
    "fever/dev_retrieved_evidence.jsonl",
    "arc/arc_stances_test.csv",
]
WORD, SHARE = "frankly", 0.3


def read(path):
    rows = [(p.claim, p.evidence, p.label) for p in own.read_pairs({"test": path}, Layout())]
    return pl.DataFrame(rows, ["claim", "evidence", "label"], orient="row")


def planted(frame, label, random):
    """The word goes to a random place in the claim."""
    chosen = (frame["label"] == label).to_numpy() & (random.random(len(frame)) < SHARE)
    claims = [claim.split() for claim in frame["claim"]]
    for row in np.flatnonzero(chosen):
        claims[row].insert(random.integers(len(claims[row])), WORD)
    return frame.with_columns(claim=pl.Series(list(map(" ".join, claims))), planted=chosen)


def measure(path, shuffles):
    frame, random = read(path), np.random.default_rng(0)
    print(f"{path}: {len(frame):,} pairs")
    for label in sorted(set(frame["label"])):
        cleaned = clean(changed := planted(frame, label, random))
        named = cleaned.filter("planted")["reason"].str.contains(WORD).mean()
        auc = roc_auc_score(cleaned["planted"], cleaned["shortcut"])
        print(f"  in {label}: AUC {auc:.3f}; the reason names it in {named:.0%}")
    shuffled = (changed.with_columns(pl.col("label").shuffle(seed)) for seed in range(shuffles))
    alarms = sum(clean(one)["shortcut"].max() > 0 for one in shuffled)
    print(f"  shuffled: a shortcut in {alarms} of {shuffles}")


if __name__ == "__main__":
    for file in FILES:
        measure(Path(sys.argv[1], file), int(sys.argv[2]) if sys.argv[2:] else 10)
