"""The config with which `factmask compare` runs the workflow on some files."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any

import yaml
from snakemake.utils import update_config

from factmask.datasets import own
from factmask.datasets.pairs import LEFT_OUT
from factmask.errors import FactmaskError, InputError
from factmask.evaluation.settings import PAPER_METHOD, PLAIN
from factmask.files import write_text
from factmask.progress import say
from factmask.workflow.bundle import BUNDLE_DIR, PRESETS_DIR
from factmask.workflow.config import RESERVED_NAMES, Config

_OTHERS = ["constant", "claim_only", "word_overlap", "robust"]
# A small data set needs more epochs. All domains get the same number, which the largest decides.
_FEWEST_EPOCHS, _MOST_EPOCHS, _PAIRS_TO_SHOW = 3, 20, 30_000
_PAIRS_PER_SHARD = 10_000


def names_of(files: Sequence[Path]) -> list[str]:
    """Each file's name, or its folder's where files have the same."""

    def tidy(text: str) -> str:
        name = re.sub("[^a-z0-9]+", "_", text.lower()).strip("_")
        is_free = name[:1].isalpha() and name not in RESERVED_NAMES
        return (name if is_free else f"data_{name}".rstrip("_")) + "_set" * name.endswith("_dev")

    stems = [tidy(Path(file.name.removesuffix(".gz")).stem) for file in files]
    folders = [tidy(file.resolve().parent.name) for file in files]
    names = [f if stems.count(s) > 1 else s for s, f in zip(stems, folders, strict=True)]
    return [f"{name}_{n}" if names.count(name) > 1 else name for n, name in enumerate(names, 1)]


def config_for(datasets: dict[str, dict[str, Any]], chosen: dict[str, Any]) -> dict[str, Any]:
    """`chosen` has the user's other keys. The files are read, so a fault in one shows here."""
    quick = yaml.safe_load((PRESETS_DIR / "quick.yaml").read_bytes())
    values = {
        "datasets": datasets,
        "train_on": list(datasets),
        "evaluate_on": list(datasets),
        "annotator": quick["annotator"],
        "vectors": quick["vectors"],
        "compare": [PAPER_METHOD, *(f"{method}/{PLAIN}" for method in _OTHERS)],
        "analysis": {"transfer": [{"method": method} for method in (PAPER_METHOD, *_OTHERS)]},
    } | chosen
    whole = yaml.safe_load((BUNDLE_DIR / "config.yaml").read_bytes())
    update_config(whole, values)
    config = Config.load(whole)
    sizes = [_sizes(config, name) for name in datasets]
    epochs = round(_PAIRS_TO_SHOW / max(size["train"] for size in sizes))
    return values | {
        "masks": config.masks,
        "seeds": config.seeds,
        "methods": {PAPER_METHOD: {"epochs": min(max(epochs, _FEWEST_EPOCHS), _MOST_EPOCHS)}},
        "shards": {
            "annotation": min(8, 1 + max(size.total() for size in sizes) // _PAIRS_PER_SHARD)
        },
    }


def save_config(values: dict[str, Any], path: Path, command: str) -> None:
    """A config that differs may have been edited, so it is kept under another name."""
    header = f"# Edit this, and repeat only what it affects with:\n#   {command}\n"
    text = header + yaml.safe_dump(
        values, sort_keys=False, allow_unicode=True, default_flow_style=None
    )
    if path.exists() and path.read_bytes() != text.encode():
        names = (path.with_suffix(f".{number}.yaml") for number in count(1))
        say(f"The earlier config is now {path.rename(next(n for n in names if not n.exists()))}.")
    write_text(path, text)


def per_file(values: Sequence[Any], files: Sequence[Path], option: str) -> Sequence[Any]:
    if len(values) not in (0, 1, len(files)):
        raise FactmaskError(f"Give --{option} once for all files, or once for each in their order.")
    return values if len(values) > 1 else [next(iter(values), None)] * len(files)


def _sizes(config: Config, name: str) -> Counter[str]:
    dataset = config.datasets[name]
    pairs, file = own.read_pairs(dataset.files, dataset.layout), dataset.files["file"]
    own.require(["train", "dev", "test"], pairs, dataset.files)
    labels, sizes = sorted({pair.label for pair in pairs}), Counter(pair.split for pair in pairs)
    if len(labels) < 2:
        raise InputError(file, None, f"has only the label {labels[0]}. Check --label and --labels.")
    splits = ", ".join(f"{sizes[split]:,} {split}" for split in ("train", "dev", "test"))
    left_out = sum(sizes[reason] for reason in LEFT_OUT)
    leaks = f", and {left_out:,} left out to keep those apart" * bool(left_out)
    say(f"{name}: {splits} pairs{leaks}. Labels: {', '.join(labels)}.")
    return sizes
