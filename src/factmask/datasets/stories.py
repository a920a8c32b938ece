"""Stories: groups of pairs that are not independent, and so stay in one split."""

from collections import Counter

from scipy.cluster.hierarchy import DisjointSet

from factmask.datasets.pairs import Pair
from factmask.datasets.sampling import draw


def with_stories(pairs: list[Pair]) -> list[Pair]:
    """A story is a connected group of related pairs. Each pair follows its evidence."""
    sides = [((pair.claim,), tuple(pair.evidence)) for pair in pairs]
    groups = DisjointSet(side for both in sides for side in both)
    for pair, (claim, evidence) in zip(pairs, sides, strict=True):
        if pair.label != "unrelated":
            groups.merge(claim, evidence)
    names: dict[object, str] = {}  # a story is named after its first pair
    return [p._replace(story=names.setdefault(groups[tuple(p.evidence)], p.id)) for p in pairs]


def split_off(pairs: list[Pair], split: str, share: float, purpose: str) -> list[Pair]:
    """Move whole stories from train to `split`: in random order, each that nears the share."""
    sizes = Counter(pair.story for pair in pairs if pair.split == "train")
    missing = share * sizes.total()
    chosen = set()
    for story in sorted(sizes, key=lambda story: draw(purpose, story)):
        if sizes[story] < 2 * missing:
            chosen.add(story)
            missing -= sizes[story]
    return [
        pair._replace(split=split) if pair.split == "train" and pair.story in chosen else pair
        for pair in pairs
    ]
