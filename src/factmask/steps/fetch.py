"""Download a source, or find the user's copy, and write its receipt."""

from pathlib import Path

from factmask.environment import Environment
from factmask.files import write_json
from factmask.sources.receipts import Receipt


def run(receipt: Path, name: str, environment: Environment) -> None:
    write_json(receipt, Receipt.issue(name, environment).model_dump())
