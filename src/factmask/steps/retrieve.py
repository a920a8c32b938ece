"""Find the nearest and a random page for one shard of FEVER's unverifiable claims."""

from pathlib import Path

from factmask.datasets.fever_claims import UNVERIFIABLE, read_claims
from factmask.datasets.retrieval import RETRIEVED, retrieve
from factmask.environment import Environment
from factmask.sources.receipts import Receipt


def run(
    claims: list[Path],
    index_meta: Path,
    retrieved: Path,
    shard: int,
    shards: int,
    environment: Environment,
) -> None:
    files = read_claims(*(Receipt.read(receipt).locate(environment) for receipt in claims))
    wanted = [(c.id, c.text) for file in files for c in file if c.label == UNVERIFIABLE]
    RETRIEVED.write(retrieved, retrieve(index_meta.parent, wanted[shard::shards]))
