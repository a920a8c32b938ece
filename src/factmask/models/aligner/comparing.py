"""A claim's comparison, against the one that the evidence states or that its numbers imply."""

from typing import NamedTuple

import torch
from torch import Tensor

from factmask.models.aligner.anchors import Anchors, ranks_of
from factmask.models.aligner.grammar.quantities import QuantityUnit
from factmask.models.aligner.grammar.sentence import Fact


class Compared(NamedTuple):
    """All are (pairs)."""

    is_stated: Tensor  # the evidence compares the same two things
    is_opposite: Tensor  # with a word that points the other way
    is_swapped: Tensor  # in the other order
    implied: Tensor  # 1 if their numbers bear the claim out, and -1 if they go against it


def compared(anchors: Anchors, own: Tensor, other: Tensor, held: Tensor, focus: Tensor) -> Compared:
    """`held` marks the claim's content words that have an anchor, and `focus` where to look."""
    pivot = _pivot_of(own, torch.ones_like(held))
    claimed = own.gather(2, pivot.expand(len(own), -1, -1))[..., 0]
    ranks = ranks_of(own)
    side = (ranks - ranks.gather(1, pivot)).sign() * held * (1 - own[Fact.GRADED])
    side *= anchors.count <= 1
    things = torch.stack([-side, side], 1).relu()  # (pairs, 2, slots): before and after the pivot
    direction = claimed[Fact.COMPARES] * things.amax(2).amin(1)

    is_anchor = torch.zeros_like(focus).scatter_(1, anchors.place.gather(1, pivot), 1)
    its_pivot = _pivot_of(other, focus * (1 + 2 * is_anchor))
    stated = other.gather(2, its_pivot.expand(len(other), -1, -1))[..., 0]
    its_ranks = ranks_of(other)
    its_side = (its_ranks - its_ranks.gather(1, its_pivot)).sign().gather(1, anchors.place)
    means = (things * its_side[:, None]).sum(2) / things.sum(2).clamp(min=1)
    order = (means[:, 1] - means[:, 0]).sign()
    # Time and degree compare only through age, which grows as the date of birth falls.
    is_mixed = (claimed[Fact.IN_TIME] - stated[Fact.IN_TIME]).abs()
    by_age = torch.maximum(claimed[Fact.BY_AGE], stated[Fact.BY_AGE])
    agreement = direction * stated[Fact.COMPARES] * (1 - is_mixed * (1 + by_age))
    is_stated = (agreement * order).abs() * focus.gather(1, its_pivot)[:, 0]

    difference, is_date = _difference(anchors, other, things)
    implied = difference.sign() * direction * (1 - 2 * is_date * claimed[Fact.BY_AGE])
    is_stated = is_stated * (implied == 0).maximum(is_anchor.gather(1, its_pivot)[:, 0] > 0)
    return Compared(is_stated, (-agreement).relu(), (-order).relu(), implied * (1 - is_stated))


def _pivot_of(facts: Tensor, weights: Tensor) -> Tensor:
    """(pairs, 1): the place of the first of the weightiest. One of degree comes before one of
    time, which a sentence often has by the way."""
    return (facts[Fact.COMPARES].abs() * weights * (2 - facts[Fact.IN_TIME])).argmax(1, keepdim=True)


def _difference(anchors: Anchors, other: Tensor, things: Tensor) -> tuple[Tensor, Tensor]:
    """Between the numbers of two things, or 0 if they have none; and whether those are dates.

    A thing is at its first word. The later of the two gets the
    next number, or else the last before it. The earlier one gets the next that this leaves.
    """
    first, second = anchors.place.gather(1, things.argmax(2)).split(1, dim=1)
    places = torch.arange(other.shape[2], device=other.device)
    sentences = [anchors.sentence == anchors.sentence.gather(1, each) for each in (first, second)]
    is_number = (other[Fact.MEASURE] != 0) & (sentences[0] | sentences[1])

    def number_of(thing: Tensor, candidates: Tensor) -> Tensor:
        closeness = torch.where(places >= thing, 3 * len(places) - places, 1 + places)
        return (closeness * candidates).argmax(1, keepdim=True)

    later = number_of(first.maximum(second), is_number)
    is_date = other[Fact.UNIT] >= QuantityUnit.YEAR
    alike = is_number & (places < later) & (is_date == is_date.gather(1, later))
    earlier = number_of(first.minimum(second), alike)
    difference = other[Fact.MEASURE].gather(1, earlier) - other[Fact.MEASURE].gather(1, later)
    is_known = alike.any(1)
    return (difference * (second - first).sign())[:, 0] * is_known, is_date.gather(1, later)[:, 0]
