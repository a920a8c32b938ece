"""What `factmask clean` costs on FEVER, and what its weights do for `da`.

Usage: python -m benchmarks.clean_weights RESULTS DATA_DIR FOLDER [STAGE...]

RESULTS is of the quick preset, with masked/fever/lexicalized.parquet. The stages are `clean`, the
VARIANTS to train, and `dev` or `test` to score all the models in FOLDER. By default, all but `dev`.
"""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import polars as pl
from safetensors.numpy import load_file

from factmask.api.masker import Masker
from factmask.datasets import symmetric
from factmask.datasets.gists import gist
from factmask.datasets.labels import LABEL_SPACES
from factmask.datasets.pairs import read_split
from factmask.environment import Environment
from factmask.evaluation.fixed_predictions import assess
from factmask.masking.store import MASKED
from factmask.models.card import Card
from factmask.models.interface import predictor_of
from factmask.models.registry import Method
from factmask.steps import train
from factmask.vectors.store import Vectors

FEVER, BINARY = LABEL_SPACES["fever"], LABEL_SPACES["binary"]
VARIANTS = {"plain": {}, "balanced": {"class_balance": 1}, "weighted": {}}
SEEDS = (1, 2, 3)
MASKED_FEVER = "masked/fever/lexicalized.parquet"


def clean(results, folder):
    """The weights are joined to the masked pairs, which spares annotating FEVER again."""
    files = [results / f"datasets/fever/{name}.parquet" for name in ("pairs", "texts")]
    rows = [
        (p.id, p.split, FEVER.labels[FEVER.covering()[p.label]], p.claim, p.evidence)
        for split in ("train", "dev")
        for p in read_split(*files, split)
    ]
    given, cleaned = folder / "fever.jsonl", folder / "cleaned.jsonl"
    columns = ["id", "split", "label", "claim", "evidence"]
    pl.DataFrame(rows, columns, orient="row").write_ndjson(given)
    subprocess.run([sys.executable, "-m", "factmask", "clean", given, "-o", cleaned], check=True)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"{used.ru_utime + used.ru_stime:.0f} CPU seconds, {used.ru_maxrss // 1024} MB")
    weights = pl.read_ndjson(cleaned).select("id", "split", "weight")
    pairs = MASKED.read(results / MASKED_FEVER).drop("weight")
    joined = pairs.join(weights, on=["id", "split"], maintain_order="left")
    MASKED.write(folder / "weighted.parquet", joined, **MASKED.about(results / MASKED_FEVER))


def fit(results, folder, variant):
    masked = folder / "weighted.parquet" if variant == "weighted" else results / MASKED_FEVER
    settings = {"epochs": 3, "precision": "float32", **VARIANTS[variant]}
    method = Method(model="decomposable_attention", settings=settings)
    for seed in SEEDS:
        model = folder / variant / f"seed{seed}"
        files = [masked, results / "vectors.arrow", model / "model.json"]
        if not files[-1].exists():
            with tempfile.TemporaryDirectory() as scratch:
                weights = model / "weights.safetensors"
                train.run(*files, weights, method, seed, Environment(), Path(scratch))


def evaluation_sets(results, data_dir, split):
    files = (data_dir / f"symmetric/fever_symmetric_{name}.jsonl" for name in ("generated", "dev"))
    pairs = symmetric.read(*files)
    in_dev = {gist(p.claim + p.evidence[0]) for p in pairs if p.split == "dev"}
    pairs = [pair for pair in pairs if pair.split == split]
    masked = Masker("lexicalized").mask_pairs((pair.claim, pair.evidence) for pair in pairs)
    rows = [(p.story, p.label, *texts) for p, texts in zip(pairs, masked, strict=True)]
    frame = pl.DataFrame(rows, ["story", "label", "claim", "evidence"], orient="row")
    yield "Symmetric FEVER", BINARY, frame
    if split == "test":
        is_new = [gist(p.claim + p.evidence[0]) not in in_dev for p in pairs]
        yield "Symmetric FEVER without its dev pairs", BINARY, frame.filter(is_new)
    yield "FEVER", FEVER, MASKED.read(results / MASKED_FEVER).filter(split=split)


def score(results, data_dir, folder, split):
    """Seeds are pooled, so the intervals cover the choice of stories alone."""
    vectors = Vectors.open(results / "vectors.arrow")
    predictors = {
        variant: [
            predictor_of(
                Card.read(card), load_file(card.with_name("weights.safetensors")), vectors, "cpu"
            )
            for card in cards
        ]
        for variant in VARIANTS
        if (cards := sorted(folder.glob(f"{variant}/*/model.json")))
    }
    for name, space, pairs in evaluation_sets(results, data_dir, split):
        print(f"\n{name}, {len(pairs):,} {split} pairs")
        gold, pooled = space.gold(pairs["label"]), {}
        for variant, own in predictors.items():
            said = np.array([space.probabilities(one.predict(pairs)).argmax(axis=1) for one in own])
            right = 100 * (said == gold)
            recall = np.mean([right[:, gold == label].mean() for label in np.unique(gold)])
            print(
                f"{variant}: {right.mean():.1f} {right.mean(1).round(1)}, mean recall {recall:.1f}"
            )
            if len(own) == len(SEEDS):
                pooled[variant] = pl.Series(space.labels).gather(said.ravel())
        if len(pooled) > 1:
            repeated = pl.concat([pairs] * len(SEEDS))
            _, tests = assess(repeated["label"], pooled, repeated["story"], space)
            print(tests.select("system", "reference", "difference", "low", "high"))


if __name__ == "__main__":
    results, data_dir, folder = map(Path, sys.argv[1:4])
    folder.mkdir(parents=True, exist_ok=True)
    for stage in sys.argv[4:] or ["clean", *VARIANTS, "test"]:
        if stage == "clean":
            clean(results, folder)
        elif stage in VARIANTS:
            fit(results, folder, stage)
        else:
            score(results, data_dir, folder, stage)
