"""The data sets that the workflow knows, and the evaluation sets within them."""

SPLITS = {
    "fnc": ("train", "dev", "test"),
    "fever": ("train", "dev", "test", "nearest"),
}


def evaluation_sets() -> dict[str, tuple[str, str]]:
    """Data set and split by name: `fever` is FEVER's test split, and `fever_dev` its dev split."""
    return {
        dataset if split == "test" else f"{dataset}_{split}": (dataset, split)
        for dataset, splits in SPLITS.items()
        for split in splits
        if split != "train"
    }
