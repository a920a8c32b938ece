"""What a model folder holds, and what it names: its mask, annotator and vectors."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from safetensors import SafetensorError

from factmask.environment import Environment
from factmask.errors import InputError
from factmask.files import digest_of
from factmask.fingerprint import fingerprint
from factmask.masking import registry
from factmask.masking.tag_rules import TIDYING, code_of, gives_same_tags
from factmask.models.card import Card
from factmask.models.interface import Weights
from factmask.progress import say
from factmask.sources import manifest
from factmask.sources.cache import cached
from factmask.sources.receipts import Receipt
from factmask.vectors.reading import read_vectors
from factmask.vectors.store import Vectors

CARD, WEIGHTS = "model.json", "weights.safetensors"
_EDITED = "Train again, or pass --accept-edits if the edit changes no tag."


def read_folder(folder: Path) -> tuple[Card, Weights]:
    for name in (CARD, WEIGHTS):
        if not (folder / name).is_file():
            problem = (
                f"has no {name}. Name a folder such as results/models/da/fever/oa_ner/seed1, "
                "ready, or hf:NAME for a Hugging Face model."
            )
            raise InputError(folder, None, problem)
    try:
        card = Card.read(folder / CARD)
        if missing := {"labels", "annotator", "mask"} - card.trained_on.keys():
            raise ValueError(f"trained_on lacks {min(missing)}")
        return card, card.read_weights(folder / WEIGHTS)
    except (ValueError, AttributeError, KeyError, TypeError, SafetensorError) as error:
        reason = " ".join(str(error).split())[:200]
        problem = f"is not a model that this release reads ({reason}). Copy it again, or upgrade."
        raise InputError(folder, None, problem) from None


def mask_of(folder: Path, recorded: str, given: str | Path | None, edited: bool) -> str:
    """The mask to load. A folder never makes us run a file: the caller must name that."""
    name = registry.without_fingerprint(recorded)
    if name in registry.built_in():
        if given and str(given) != name:
            raise InputError(folder, None, f"was trained with the mask {name}. Leave out --mask.")
        return name
    if not given and name.endswith(".py"):
        problem = f"was trained with the mask in {name}. Name your copy of that file with --mask."
        raise InputError(folder, None, problem)
    mask = str(given or name)
    if mask in registry.built_in() or not (edited or recorded == f"{name}#{code_of(mask)}"):
        problem = f"is not the code that {folder} was trained with. Use that. {_EDITED}"
        raise InputError(mask, None, problem)
    return mask


def check_tag_rules(folder: Path, about: Mapping[str, Any], mask: str) -> None:
    """Refuse to make tags by other code than the model's training pairs had."""
    recorded = {about["annotator"]["backend"]: about["annotator"].get("code")}
    if TIDYING in about:
        recorded[TIDYING] = about[TIDYING]
    for name, code in (recorded | {mask: about["mask"].get("code")}).items():
        if not gives_same_tags(name, code):
            problem = f"was trained when the rules of {name} had other code. {_EDITED}"
            raise InputError(folder, None, problem)


def relocated(receipt: Receipt, path: str | Path | None) -> Receipt:
    """The same content, to be found at another path."""
    return receipt.model_copy(update={"name": str(path)}) if path else receipt


def check_present(receipt: Receipt, option: str) -> Receipt:
    is_download = receipt.name in (*manifest.MODELS, manifest.STANZA_MODELS)
    if not is_download and not Path(receipt.name).expanduser().exists():
        problem = f"the model needs it, but it is not here. Name your copy with --{option}."
        raise InputError(receipt.name, None, problem)
    return receipt


def open_vectors(receipt: Receipt, path: str | Path | None, environment: Environment) -> Vectors:
    """Converted once for each cache."""

    def fill(folder: Path) -> None:
        source = check_present(relocated(receipt, path), "vectors").locate(environment)
        say(f"Converting the vectors of {receipt.name}, once for this cache.")
        read_vectors(source, receipt).save(folder / "vectors.arrow")

    key = digest_of([receipt.model_dump(), fingerprint(read_vectors.__module__)])
    entry = environment.cache_dir / "vectors" / key[:16]
    return Vectors.open(cached(entry, fill) / "vectors.arrow")
