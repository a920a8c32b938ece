"""Index FEVER's Wikipedia dump for retrieval."""

from pathlib import Path

from factmask.datasets.retrieval import build_index
from factmask.environment import Environment
from factmask.files import write_json
from factmask.sources.receipts import Receipt


def run(dump: Path, index: Path, environment: Environment) -> None:
    """The index is the folder of `index`'s name. Its files differ from build to build, so the
    output is only the receipt of the dump that it holds."""
    receipt = Receipt.read(dump)
    build_index(receipt.locate(environment), index.with_suffix(""))
    write_json(index, receipt.model_dump())
