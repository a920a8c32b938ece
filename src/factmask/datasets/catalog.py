"""The published data sets that the workflow knows, and the evaluation sets within data sets."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple


class Extra(NamedTuple):
    """A data set beyond the paper's two. The module of its name has `read(*files)`."""

    files: tuple[str, ...]  # sources, in the order that `read` takes them
    labels: str
    splits: tuple[str, ...]


EXTRA = {
    "fever_retrieved": Extra(("fever/dev_retrieved_evidence.jsonl",), "fever", ("test",)),
    "symmetric": Extra(
        ("symmetric/fever_symmetric_generated.jsonl", "symmetric/fever_symmetric_dev.jsonl"),
        "binary",
        ("dev", "test"),
    ),
    "scifact": Extra(
        ("scifact/claims_train.jsonl", "scifact/claims_dev.jsonl", "scifact/corpus.jsonl"),
        "fever",
        ("train", "dev", "test"),
    ),
    "climate_fever": Extra(("climate_fever/climate-fever.jsonl",), "fever", ("test", "claims")),
}

SPLITS = {
    "fnc": ("train", "dev", "test"),
    "fever": ("train", "dev", "test", "nearest"),
    **{name: extra.splits for name, extra in EXTRA.items()},
}


def evaluation_sets(splits: Mapping[str, Iterable[str]] = SPLITS) -> dict[str, tuple[str, str]]:
    """Data set and split by name: `fever` is FEVER's test split, and `fever_dev` its dev split."""
    return {
        dataset if split == "test" else f"{dataset}_{split}": (dataset, split)
        for dataset in splits
        for split in splits[dataset]
        if split != "train"
    }
