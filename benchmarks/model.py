"""Pairs per second in training and prediction, against AllenNLP and the textbook form.

All three get the same lexicalized pairs, already turned into token ids, and train in batches of 32
by length. Ours is timed on its second pass, since it compiles a kernel for each new shape.
"""

from dataclasses import replace

import polars as pl

from benchmarks.textbook import Runner
from benchmarks.timing import cpu_seconds
from factmask.masking.store import MASKED
from factmask.models.allennlp import peer
from factmask.models.decomposable_attention.model import DecomposableAttention
from factmask.models.decomposable_attention.settings import Settings
from factmask.models.interface import Setup
from factmask.training.networks import Trainer, learning_rates
from factmask.vectors.store import Vectors

SIZES = {"fnc": {"train": 3_200, "dev": 3_200}, "fever": {"train": 12_800, "dev": 19_200}}
VARIANTS = {
    "float32": {"precision": "float32"},
    "float32_quick": {"precision": "float32", "attention_every": 8},
}


def measure(results):
    vectors = Vectors.open(results / "vectors.arrow")
    setup = Setup(Settings(), vectors, 1, "cpu")
    for domain, sizes in SIZES.items():
        pairs = MASKED.read(results / "masked" / domain / "lexicalized.parquet")
        sets = {
            name: pairs.filter(pl.col("split") == name).sample(n, seed=0)
            for name, n in sizes.items()
        }
        seconds = {
            "": _allennlp(sets, setup),
            "_textbook": _textbook(sets, setup),
        }
        ours = _train(sets["train"], setup), _predict(sets["dev"], setup)
        for suffix, theirs in seconds.items():
            for task, count, own, other in zip(
                ("train", "predict"), sizes.values(), ours, theirs, strict=True
            ):
                yield f"{task}_{domain}{suffix}", count / own, count / other
        count = sizes["train"]
        for name, settings in VARIANTS.items():
            own = _train(sets["train"], replace(setup, settings=Settings(**settings)))
            yield f"train_{domain}_{name}", count / own, count / seconds[""][0]


def _train(pairs, setup):
    trainer = Trainer([DecomposableAttention(setup, None)], [pairs.with_columns(weight=1.0)])
    trainer.run_epoch(1, "warm-up")
    return cpu_seconds(trainer.run_epoch, 2, "benchmark")


def _predict(pairs, setup):
    examples = DecomposableAttention(setup, None).encode(pairs)
    examples.predict()
    return cpu_seconds(examples.predict)


def _allennlp(sets, setup):
    weights = {
        name: value.numpy()
        for name, value in DecomposableAttention(setup, None).network.state_dict().items()
    }
    rates = learning_rates(setup.settings, 2, len(sets["train"]))
    with peer.start() as allennlp:
        allennlp.load({**sets, "warm-up": sets["train"].head(96)}, setup, None)
        allennlp.train_epoch("warm-up", weights, rates, 1)
        allennlp.train_epoch("train", weights, rates, 1)
        training = allennlp.cpu_seconds
        allennlp.predict("dev", weights)
        return training, allennlp.cpu_seconds


def _textbook(sets, setup):
    runner = Runner({**sets, "warm-up": sets["train"].head(96)}, setup)
    runner.train_epoch("warm-up")
    return cpu_seconds(runner.train_epoch, "train"), cpu_seconds(runner.predict, "dev")
