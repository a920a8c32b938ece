"""Stories: groups of pairs that are not independent."""

from collections import Counter
from collections.abc import Hashable, Sequence

from scipy.cluster.hierarchy import DisjointSet

from factmask.datasets.gists import gists_of
from factmask.datasets.pairs import Pair

# A chain of shared texts can join most of a data set, which would leave nothing to resample.
_CHAIN_SHARE, _STORY_SHARE, _NEVER_A_CHAIN = 0.25, 0.05, 50


def with_stories(pairs: list[Pair]) -> list[Pair]:
    """Give a story to the pairs that have none: a group that shared texts connect.

    An `unrelated` pair connects nothing, and follows its evidence.
    """
    keys: list[Sequence[Hashable]] = [
        gists_of(pair)[: 1 if pair.label == "unrelated" else None] or [number]
        for number, pair in enumerate(pairs)
    ]
    groups = connected(keys)
    sizes = Counter(groups)
    longest = max(_CHAIN_SHARE * len(pairs), _NEVER_A_CHAIN)
    if chained := [n for n, group in enumerate(groups) if sizes[group] > longest]:
        uses = Counter(key for n in chained for key in keys[n])
        commonest_first = [sorted(keys[n], key=lambda key: -uses[key]) for n in chained]
        pieces = connected(commonest_first, _STORY_SHARE * len(pairs))
        for number, piece in zip(chained, pieces, strict=True):
            groups[number] = piece
    names: dict[Hashable, str] = {}  # a story is named after its first pair
    return [
        pair if pair.story else pair._replace(story=names.setdefault(group, pair.id))
        for pair, group in zip(pairs, groups, strict=True)
    ]


def connected(keys: Sequence[Sequence[Hashable]], most: float | None = None) -> list[Hashable]:
    """Each item's group, which is that of its first key. An item joins the groups of its keys,
    unless they would then hold over `most` items."""
    groups = DisjointSet(key for own in keys for key in own)
    sizes = Counter(own[0] for own in keys)
    for first, *others in keys:
        for other in others:
            one, another = groups[first], groups[other]
            size = sizes[one] + sizes[another]
            if one != another and (most is None or size <= most or not sizes[another]):
                groups.merge(one, another)
                sizes[groups[one]] = size
    return [groups[own[0]] for own in keys]
