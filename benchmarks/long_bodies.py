"""`python -m benchmarks.long_bodies RESULTS METHOD FEVER FNC`: transfer to bodies that are cut.

The models of that method and FEVER data set, with every seed, are scored on that FNC's dev split.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
from tabulate import tabulate

from factmask.datasets.labels import LABEL_SPACES
from factmask.evaluation.predicting import write_predictions
from factmask.evaluation.predictions import prediction_frame
from factmask.evaluation.results import estimates
from factmask.evaluation.scores import score_files
from factmask.masking.store import MASKED
from factmask.models.card import Card
from factmask.models.interface import predictor_of
from factmask.vectors.store import Vectors

MASKS = ("lexicalized", "oa_ner")
LENGTHS = {"whole": None, "100 tokens": 100, "30 tokens": 30}


def predictions(results, method, train, target, scratch):
    """Each file of predictions, with its run."""
    vectors = Vectors.open(results / "vectors.arrow")
    for mask in MASKS:
        masked = results / f"masked/{target}/{mask}.parquet"
        dev = MASKED.scan(masked).filter(split="dev").collect()
        for path in sorted(results.glob(f"models/{method}/{train}/{mask}/seed*/model.json")):
            card = Card.read(path)
            weights = card.read_weights(path.with_name("weights.safetensors"))
            predictor = predictor_of(card, weights, vectors, "cpu")
            for name, length in LENGTHS.items():
                first = pl.col("evidence").str.split(" ").list.slice(0, length).list.join(" ")
                answers = predictor.predict(dev.with_columns(first))
                file = scratch / f"{mask} {card.seed} {name}"
                frame = prediction_frame(dev, answers, LABEL_SPACES["fnc"])
                write_predictions(file, frame, card, MASKED.about(masked))
                run = {"method": method, "mask": mask, "train": train, "eval": name}
                yield file, run | {"seed": card.seed}


def main(results, method, train, target):
    with TemporaryDirectory() as scratch:
        made = predictions(Path(results), method, train, target, Path(scratch))
        found = estimates(*score_files(*zip(*made, strict=True), resamples=2_000))
    rows = []
    for name in LENGTHS:
        plain, masked = (found[method, mask, train, name, "fnc_score"] for mask in MASKS)
        gain = masked - plain
        rows.append([name, plain.value, masked.value, gain.value, *gain.interval(0.95)])
    print(tabulate(rows, ["Bodies", *MASKS, "Gain", "From", "To"], floatfmt=".1f"))


if __name__ == "__main__":
    main(*sys.argv[1:])
