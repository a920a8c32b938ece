"""What given splits have in common: copies are left out of training, and the rest is measured."""

from collections.abc import Collection, Iterator
from functools import lru_cache

from factmask.datasets.gists import evidence_gist, evidence_gists, gist, words_of
from factmask.datasets.pairs import COPY, SAME_STORY, Pair

_FEWEST_WORDS = 8  # in a shorter text, one other word makes another text


def without_leaks(pairs: list[Pair], *, by_story: bool = False) -> list[Pair]:
    """Leave out the train and dev pairs that repeat a test pair, and those of train that repeat a
    dev pair. `by_story` does the same for those that share its story. Test pairs never change."""
    for held_out, learnt in (("test", {"train", "dev"}), ("dev", {"train"})):
        pairs = _without(pairs, [p for p in pairs if p.split == held_out], learnt, by_story)
    return pairs


def _without(
    pairs: list[Pair], held_out: list[Pair], learnt: Collection[str], by_story: bool
) -> list[Pair]:
    stories = {pair.story for pair in held_out if by_story} - {""}
    suspects = [pair for pair in pairs if pair.split in learnt]
    shared = _sides(held_out) & _sides(suspects)
    marks = {mark for pair in held_out for mark in _marks(pair, shared)}

    def checked(pair: Pair) -> Pair:
        if not marks.isdisjoint(_marks(pair, shared)):
            return pair._replace(split=COPY)
        return pair._replace(split=SAME_STORY) if pair.story in stories else pair

    return [checked(pair) if pair.split in learnt else pair for pair in pairs]


def _sides(pairs: list[Pair]) -> set[str]:
    return {side for pair in pairs for side in (gist(pair.claim), evidence_gist(pair))}


def _marks(pair: Pair, shared: set[str]) -> Iterator[int]:
    """Two pairs have a mark in common if their texts are the same, or if they have one label and
    differ in one word. `shared` has the texts that both splits hold."""
    claim, evidence = gist(pair.claim), evidence_gist(pair)
    if claim in shared and evidence in shared:
        yield hash((claim, evidence))
    for same, other in (claim, pair.evidence), (evidence, [pair.claim]):
        if same in shared:
            yield from (hash((same, pair.label, bag)) for bag in _near_bags(" ".join(other)))


@lru_cache(maxsize=4096)
def _near_bags(text: str) -> set[int]:
    """Hashes of a text's words, all of them and without each one."""
    hashes = list(map(hash, words_of(text)))
    whole = sum(hashes)
    return {whole, *(whole - one for one in hashes)} if len(hashes) >= _FEWEST_WORDS else set()


def overlap_with_train(pairs: list[Pair]) -> dict[str, dict[str, int]]:
    """For each other split: its `pairs`, and how many have a `claim` or `evidence` of train."""
    train = [pair for pair in pairs if pair.split == "train"]
    claims = {gist(pair.claim) for pair in train} - {""}
    evidence = {text for pair in train for text in evidence_gists(pair)}
    found: dict[str, dict[str, int]] = {}
    for pair in pairs if train else ():
        if pair.split != "train":
            counts = found.setdefault(pair.split, {"pairs": 0, "claim": 0, "evidence": 0})
            counts["pairs"] += 1
            counts["claim"] += gist(pair.claim) in claims
            counts["evidence"] += not evidence.isdisjoint(evidence_gists(pair))
    return found
