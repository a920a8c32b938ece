"""What a model folder holds, and what it names: its mask, annotator and vectors."""

from pathlib import Path

from safetensors import SafetensorError
from safetensors.numpy import load_file

from factmask.environment import Environment
from factmask.errors import InputError
from factmask.files import digest_of
from factmask.masking import registry
from factmask.models.card import Card
from factmask.models.interface import Weights
from factmask.models.vector_sources import read_vectors
from factmask.models.vectors import Vectors
from factmask.progress import say
from factmask.sources import manifest
from factmask.sources.cache import cached
from factmask.sources.receipts import Receipt
from factmask.workflow.fingerprint import fingerprint
from factmask.workflow.mask_reference import code_of

CARD, WEIGHTS = "model.json", "weights.safetensors"


def read_folder(folder: Path) -> tuple[Card, Weights]:
    for name in (CARD, WEIGHTS):
        if not (folder / name).is_file():
            problem = f"has no {name}. Name a folder such as results/models/da/fever/oa_ner/seed1."
            raise InputError(folder, None, problem)
    try:
        card = Card.read(folder / CARD)
        if missing := {"labels", "annotator", "mask"} - card.trained_on.keys():
            raise ValueError(f"trained_on lacks {min(missing)}")
        return card, load_file(folder / WEIGHTS)
    except (ValueError, AttributeError, SafetensorError) as error:
        reason = " ".join(str(error).split())[:200]
        problem = f"is not a model that this release reads ({reason}). Copy it again, or upgrade."
        raise InputError(folder, None, problem) from None


def mask_of(folder: Path, recorded: str, given: str | Path | None) -> str:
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
    if mask in registry.built_in() or recorded != f"{name}#{code_of(mask)}":
        problem = f"is not the code that {folder} was trained with. Use that, or train again."
        raise InputError(mask, None, problem)
    return mask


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
