"""Drawing a split, so that no claim, evidence text or story is on both of its sides."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence

from factmask.datasets.gists import gists_of
from factmask.datasets.pairs import CROSSING, Pair
from factmask.datasets.sampling import choose_share, draw
from factmask.datasets.settings import DevSplit
from factmask.datasets.stories import connected


def split_off_dev(pairs: list[Pair], share: float, how: DevSplit, purpose: str) -> list[Pair]:
    """By story, or by row as the paper's authors did."""
    if how == "story":
        return split_off(pairs, "dev", share, purpose)
    dev = choose_share(purpose, [pair.id for pair in pairs if pair.split == "train"], share)
    return [p._replace(split="dev") if p.split == "train" and p.id in dev else p for p in pairs]


def split_off(pairs: list[Pair], split: str, share: float, purpose: str) -> list[Pair]:
    """Move a share of the training pairs to `split`. Every pair must have a story.

    Pairs that are connected move together. A group too large for the share moves story by story,
    and a pair with a text of the other side is left out. The share is of the pairs that stay in.
    """
    numbers = [number for number, pair in enumerate(pairs) if pair.split == "train"]
    units = _units([pairs[number] for number in numbers], share)
    chosen = _choose(units, share, purpose)
    moved = pairs.copy()
    for number, own in zip(numbers, units, strict=True):
        if not own.isdisjoint(chosen):
            moved[number] = pairs[number]._replace(split=split if own <= chosen else CROSSING)
    return moved


def _units(pairs: Sequence[Pair], share: float) -> list[set[str]]:
    """For each pair, the units that hold its story and its texts. A unit moves as a whole."""
    texts = list(map(gists_of, pairs))
    groups = connected([[(pair.story,), *own] for pair, own in zip(pairs, texts, strict=True)])
    sizes = Counter(groups)
    names: dict[Hashable, str] = {}
    uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    is_cut = [sizes[group] > share * len(pairs) for group in groups]
    for pair, group, own, cut in zip(pairs, groups, texts, is_cut, strict=True):
        names[group] = min(names.get(group, pair.story), pair.story)
        for text in own if cut else ():
            uses[text][pair.story] += 1 if pair.label == "unrelated" else len(pairs)
    home = {text: max(sorted(stories), key=stories.__getitem__) for text, stories in uses.items()}
    return [
        {pair.story, *map(home.__getitem__, own)} if cut else {names[group]}
        for pair, group, own, cut in zip(pairs, groups, texts, is_cut, strict=True)
    ]


def _choose(units: list[set[str]], share: float, purpose: str) -> set[str]:
    """In random order, each unit that brings the share nearer. Failing that, the nearest alone."""
    pairs_of = defaultdict(list)
    for pair, own in enumerate(units):
        for unit in own:
            pairs_of[unit].append(pair)
    chosen: set[str] = set()
    moved, staying = 0, len(units)
    refused = []
    for unit in sorted(pairs_of, key=lambda unit: draw(purpose, unit)):
        touched = [units[pair] for pair in pairs_of[unit]]
        more = moved + sum(len(own - chosen) == 1 for own in touched)
        fewer = staying - sum(own.isdisjoint(chosen) for own in touched)
        if more == moved or not fewer:
            continue
        miss = abs(more / (more + fewer) - share)
        if miss < abs(moved / (moved + staying) - share):
            chosen.add(unit)
            moved, staying = more, fewer
        else:
            refused.append((miss, unit))
    return chosen or {unit for _, unit in sorted(refused)[:1]}
