"""Download a transformer's encoder, and record its content."""

from pathlib import Path

from factmask.files import digest, write_json
from factmask.models.transformer.pretrained import folder_of


def run(receipt: Path, name: str) -> None:
    write_json(receipt, {"name": name, "sha256": digest(folder_of(name, download=True))})
