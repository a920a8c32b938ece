"""Rows that repeat another row's claim and evidence."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping

from factmask.datasets.gists import evidence_gist, gist
from factmask.datasets.pairs import Pair

DUPLICATE, CONFLICT = "duplicate", "conflicting label"

_NUMBER = re.compile(r"(?:(?<!\w)[-−])?\d+(?:[.,]\d+)*")


def repeats(pairs: Mapping[int, Pair]) -> Iterator[tuple[int, str, str]]:
    """The key of each pair to drop, with the kind of its fault and the reason in words.

    Of equal pairs, the first with their commonest label stays. In a tie none does.
    """
    for alike in _groups(pairs, lambda key: (gist(pairs[key].claim), evidence_gist(pairs[key]))):
        for equal in _groups(alike, lambda key: _numbers(pairs[key])):
            yield from _dropped({key: pairs[key] for key in equal})


def _dropped(equal: Mapping[int, Pair]) -> Iterator[tuple[int, str, str]]:
    first = {pair.label: pair for pair in reversed(list(equal.values()))}
    (commonest, votes), *others = Counter(pair.label for pair in equal.values()).most_common()
    is_tie = bool(others) and others[0][1] == votes
    for key, pair in equal.items():
        if is_tie or pair.label != commonest:
            rival = first[others[0][0] if pair.label == commonest else commonest]
            yield key, CONFLICT, f"{CONFLICT}: {rival.id} has {rival.label}"
        elif pair is not first[commonest]:
            yield key, DUPLICATE, f"{DUPLICATE} of {first[commonest].id}"


def _groups(keys: Iterable[int], mark_of: Callable[[int], Hashable]) -> list[list[int]]:
    """Those of two or more."""
    groups = defaultdict(list)
    for key in keys:
        groups[mark_of(key)].append(key)
    return [group for group in groups.values() if len(group) > 1]


def _numbers(pair: Pair) -> tuple[str, ...]:
    """A gist has no punctuation, but 1.5 is neither 15 nor -1.5."""
    return tuple(_NUMBER.findall(" ".join([pair.claim, *pair.evidence])))
