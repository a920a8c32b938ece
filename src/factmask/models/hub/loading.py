"""A classifier's labels, tokenizer and network. Nothing in its folder is ever run as code."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from safetensors import SafetensorError

from factmask.datasets.spellings import OF_A_MODEL, Meanings
from factmask.datasets.stances import SKIP
from factmask.environment import Device
from factmask.errors import InputError
from factmask.files import read_json
from factmask.tables.table import ClassName

_OTHERWISE = "Name a sequence classifier, or wrap this model in a function in Python."


def labels_of(name: str, folder: Path, model_labels: Mapping[Any, str]) -> list[str]:
    """Ours, for each of its outputs. `model_labels` may give their names or their numbers."""
    config, meanings = _config_of(name, folder), Meanings(model_labels, OF_A_MODEL)
    kinds = config.get("architectures") or []
    if kinds and not any(kind.endswith("ForSequenceClassification") for kind in kinds):
        raise InputError(name, None, f"is a {kinds[0]}. {_OTHERWISE}")
    unnamed = {n: f"LABEL_{n}" for n in range(config.get("num_labels", 2))}
    theirs = []
    for number, text in sorted((int(n), x) for n, x in (config.get("id2label") or unnamed).items()):
        theirs.append(ClassName(text))
        theirs[-1].number = number
    if len(theirs) < 2:
        raise InputError(name, None, f"gives one score, and no labels. {_OTHERWISE}")
    place = f"of its labels {', '.join(theirs)}"
    labels = [meanings.of(label, name, place) for label in theirs]
    if len(set(labels)) < 2 or SKIP in labels:
        raise InputError(name, place, "two must differ, and none be skipped. Correct the mapping.")
    return labels


def tokenizer_of(name: str, folder: Path) -> Any:
    tokenizer = _loaded("AutoTokenizer", name, folder)
    if len(tokenizer) <= len(tokenizer.all_special_tokens) + 1:  # made up, for lack of files
        raise InputError(name, None, "has no tokenizer. Save that there too, with save_pretrained.")
    return tokenizer


def network_of(name: str, folder: Path, device: Device) -> Any:
    from factmask.hardware import torch_device  # slow to import

    network, report = _loaded(
        "AutoModelForSequenceClassification",
        name,
        folder,
        dtype="float32",
        use_safetensors=True,
        output_loading_info=True,
    )
    if missing := report["missing_keys"]:
        problem = f"has no weights for {min(missing)}. Name a trained classifier."
        raise InputError(name, None, problem)
    return network.to(torch_device(device)).eval()


def _config_of(name: str, folder: Path) -> dict[str, Any]:
    try:
        config = dict(read_json(folder / "config.json"))
    except (ValueError, TypeError) as error:
        raise InputError(name, "config.json", f"is damaged ({error}). Copy it again.") from None
    has_classes = {"AutoConfig", "AutoModelForSequenceClassification"} & {
        *config.get("auto_map", ())
    }
    has_kernels = any("/" in str(v) for k, v in config.items() if k.endswith("_implementation"))
    if has_classes or has_kernels:
        problem = "needs code of its own, and factmask runs no remote code. "
        raise InputError(name, None, problem + _OTHERWISE)
    return config


def _loaded(kind: str, name: str, folder: Path, **options: Any) -> Any:
    import transformers  # slow to import

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        return getattr(transformers, kind).from_pretrained(
            folder, trust_remote_code=False, **options
        )
    except (OSError, ValueError, RuntimeError, ImportError, SafetensorError) as error:
        reason = " ".join(str(error).split())[:200]
        problem = f"does not load ({reason}). Copy it again, or upgrade transformers."
        raise InputError(name, None, problem) from None
