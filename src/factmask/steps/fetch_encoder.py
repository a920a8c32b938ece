"""Download a transformer's encoder, and record its content."""

from pathlib import Path

from factmask.files import write_json
from factmask.sources.encoders import check_extra, content_of, folder_of


def run(receipt: Path, name: str, for_transformers: bool = True) -> None:
    if for_transformers:
        check_extra()
    write_json(receipt, {"name": name, "sha256": content_of(folder_of(name, download=True))})
