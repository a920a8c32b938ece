"""Where a transformer's encoder is: in a user's folder, or in Hugging Face's cache."""

from functools import partialmethod
from importlib.util import find_spec
from pathlib import Path

from factmask.errors import FactmaskError, InputError
from factmask.files import digest, digest_of, read_json

_FILES = ["config.json", "model*.safetensors*", "*token*", "vocab.*", "merges.txt", "*.model"]


def check_extra() -> None:
    if not find_spec("transformers"):
        raise FactmaskError(
            "Hugging Face models need an extra. Install factmask again with it: "
            "pip install 'CHECKOUT[transformer]', 'WHEEL[transformer]' or "
            "'factmask[transformer] @ git+URL'."
        )


def folder_of(encoder: str, *, download: bool = False) -> Path:
    """A name on the Hub may end in `@REVISION`."""
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils.tqdm import tqdm

    class LateBar(tqdm):  # so that a model in the cache shows none
        __init__ = partialmethod(tqdm.__init__, delay=1)

    if not (folder := Path(encoder).expanduser()).is_dir():
        try:
            name, _, revision = encoder.partition("@")
            found = snapshot_download(
                name,
                revision=revision or None,
                allow_patterns=_FILES,
                local_files_only=not download,
                tqdm_class=LateBar,
            )
        except (OSError, ValueError) as error:
            problem = (
                f"the Hub did not give it ({str(error).splitlines()[0]}). "
                "Check the name and the network."
                if download
                else "is not in Hugging Face's cache. Let all machines share $HF_HOME, "
                "and delete resources/encoders to fetch it again."
            )
            raise FactmaskError(f"The model {encoder!r} is not a folder, and {problem}") from None
        folder = Path(found)
    if not (folder / "config.json").is_file() or not any(folder.glob("model*.safetensors")):
        raise FactmaskError(
            f"The model {encoder!r} lacks config.json or model.safetensors. "
            "Save it with save_pretrained, and name that folder."
        )
    return folder


def content_of(folder: Path) -> str:
    """A digest of the files that a training reads."""
    files = {file for pattern in _FILES for file in folder.glob(pattern) if file.is_file()}
    return digest_of({file.name: digest(file) for file in files})


def checked(receipt: Path) -> dict[str, str]:
    """A receipt's `name` and `sha256`, if the encoder still has that content."""
    recorded: dict[str, str] = read_json(receipt)
    if content_of(folder_of(recorded["name"])) != recorded["sha256"]:
        problem = f"{recorded['name']} has changed since. Delete this file to use the new content."
        raise InputError(receipt, None, problem)
    return recorded
