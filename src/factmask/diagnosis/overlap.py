"""Text that a test set shares with another domain's training pairs."""

from factmask.datasets.gists import evidence_gist, evidence_gists, gist
from factmask.datasets.pairs import Pair


def shared_with(train: list[Pair], test: list[Pair]) -> dict[str, int]:
    """Of the test `pairs`, how many have a `claim` of train, its `evidence`, `either`, and `both`
    as one of its pairs has them."""
    whole = {(gist(pair.claim), evidence_gist(pair)) for pair in train}
    claims = {claim for claim, _ in whole} - {""}
    evidence = {text for pair in train for text in evidence_gists(pair)}
    found = [(gist(p.claim) in claims, not evidence.isdisjoint(evidence_gists(p))) for p in test]
    return {
        "pairs": len(test),
        "claim": sum(claim for claim, _ in found),
        "evidence": sum(text for _, text in found),
        "either": sum(map(any, found)),
        "both": sum((gist(pair.claim), evidence_gist(pair)) in whole for pair in test),
    }
