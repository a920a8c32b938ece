"""Find the nearest and a random page for one shard of FEVER's unverifiable claims."""

from pathlib import Path

from factmask.datasets.fever_claims import UNVERIFIABLE, read_claims
from factmask.datasets.retrieval import RETRIEVED, ensure_index, retrieve
from factmask.environment import Environment
from factmask.sources.receipts import Receipt


def run(
    claims: list[Path],
    index: Path,
    retrieved: Path,
    shard: int,
    shards: int,
    environment: Environment,
) -> None:
    folder = index.with_suffix("")
    ensure_index(lambda: Receipt.read(index).locate(environment), folder)
    files = read_claims(*(Receipt.read(receipt).locate(environment) for receipt in claims))
    wanted = [(c.id, c.text) for file in files for c in file if c.label == UNVERIFIABLE]
    RETRIEVED.write(retrieved, retrieve(folder, wanted[shard::shards]))
