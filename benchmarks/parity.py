"""`python -m benchmarks.parity RESULTS`: dev scores of ours and AllenNLP, trained alike.

Both get the same real subset, settings and seeds, so a gap is the cost of our shortcuts.
"""

import sys
from pathlib import Path
from statistics import mean, stdev
from tempfile import TemporaryDirectory

from factmask.datasets.labels import LABEL_SPACES
from factmask.masking.store import MASKED
from factmask.models.interface import Setup, Task
from factmask.models.registry import Method
from factmask.training import methods
from factmask.vectors.store import Vectors

# FNC is left out: on a subset that AllenNLP gets through in minutes, a model learns one label.
SUBSETS = {"fever": {"train": 8_000, "dev": 3_000}}
EPOCHS, SEEDS = 2, (1, 2, 3)


def main(results):
    vectors = Vectors.open(results / "vectors.arrow")
    for domain, sizes in SUBSETS.items():
        pairs = MASKED.read(results / "masked" / domain / "lexicalized.parquet")
        train, dev = (pairs.filter(split=name).sample(n, seed=0) for name, n in sizes.items())
        for model in ("decomposable_attention", "allennlp"):
            method, scores = Method(model=model, settings={"epochs": EPOCHS}), []
            for seed in SEEDS:
                with TemporaryDirectory() as scratch:
                    task = Task(
                        f"{model} {domain} {seed}", train, dev, LABEL_SPACES[domain], Path(scratch)
                    )
                    _, history = methods.train(
                        method, task, Setup(method.typed_settings, vectors, seed, "cpu")
                    )
                scores.append(round(max(epoch["dev_score"] for epoch in history), 2))
            print(
                f"{domain} {model}: {mean(scores):.2f} ± {stdev(scores):.2f} {scores}", flush=True
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
