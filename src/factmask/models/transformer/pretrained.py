"""Where an encoder's files are. Only this module and the model's need the extra."""

from importlib.util import find_spec
from pathlib import Path

from factmask.errors import FactmaskError

if not find_spec("transformers"):
    raise FactmaskError(
        "The model `transformer` needs an extra. Run: pip install 'factmask[transformer]'"
    )

_FILES = ["config.json", "model*.safetensors*", "*token*", "vocab.*", "merges.txt", "*.model"]


def folder_of(encoder: str, *, download: bool) -> Path:
    """The user's own folder, or the one in Hugging Face's cache."""
    from huggingface_hub import snapshot_download

    if not (folder := Path(encoder).expanduser()).is_dir():
        try:
            found = snapshot_download(encoder, allow_patterns=_FILES, local_files_only=not download)
        except (OSError, ValueError) as error:
            raise FactmaskError(
                f"The encoder {encoder!r} is not a folder, and the Hub did not give it "
                f"({str(error).splitlines()[0]}). Check the name and the network."
            ) from None
        folder = Path(found)
    if not (folder / "config.json").is_file() or not any(folder.glob("model*.safetensors")):
        raise FactmaskError(
            f"The encoder {encoder!r} lacks config.json or model.safetensors. "
            "Save it with save_pretrained, and name that folder."
        )
    return folder
