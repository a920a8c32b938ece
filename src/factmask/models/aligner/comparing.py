"""A claim's comparison, against the one that the evidence states or that its numbers imply."""

from typing import NamedTuple

import torch
from torch import Tensor

from factmask.models.aligner.alignment import Alignment
from factmask.models.aligner.anchors import Anchors, ranks_of
from factmask.models.aligner.grammar.sentence import Fact


class Compared(NamedTuple):
    """All are (pairs)."""

    is_stated: Tensor  # the evidence compares the same two things
    is_opposite: Tensor  # with a word that points the other way
    is_swapped: Tensor  # in the other order
    implied: Tensor  # 1 if their numbers bear the claim out, and -1 if they go against it


def compared(aligned: Alignment) -> Compared:
    anchors, own, other, focus = aligned.anchors, aligned.own, aligned.other, aligned.in_focus
    held = aligned.anchored * aligned.content
    pivot = _pivot_of(own, torch.ones_like(held))
    claimed = own.gather(2, pivot.expand(len(own), -1, -1))[..., 0]
    ranks = ranks_of(own)
    side = (ranks - ranks.gather(1, pivot)).sign() * held * (1 - own[Fact.GRADED])
    side *= anchors.occurrences <= 1
    things = torch.stack([-side, side], 1).relu()  # (pairs, 2, slots): before and after the pivot
    direction = claimed[Fact.COMPARES] * things.amax(2).amin(1)

    is_anchor = torch.zeros_like(focus).scatter_(1, anchors.place.gather(1, pivot), 1)
    its_pivot = _pivot_of(other, focus * (1 + 2 * is_anchor))
    stated = other.gather(2, its_pivot.expand(len(other), -1, -1))[..., 0]
    its_ranks = ranks_of(other)
    its_side = (its_ranks - its_ranks.gather(1, its_pivot)).sign().gather(1, anchors.place)
    means = _means(its_side, things)
    order = (3 * means[:, 1] - 2 * means[:, 0]).sign()  # a shared subject stays where it is
    crosses = (things * torch.stack([its_side, -its_side], 1)).amax(2).amin(1) > 0
    order = order.masked_fill(crosses, -1)
    # Time and degree compare only through age and speed, of which more is earlier.
    is_mixed = (claimed[Fact.IN_TIME] - stated[Fact.IN_TIME]).abs()
    is_inverse = torch.maximum(claimed[Fact.INVERSE], stated[Fact.INVERSE]).sign()
    agreement = direction * stated[Fact.COMPARES] * (1 - is_mixed * (1 + is_inverse))
    is_stated = (agreement * order).abs() * focus.gather(1, its_pivot)[:, 0]

    difference, kind = _difference(anchors, other, things * (own[Fact.UNIT] == 0)[:, None])
    implied = difference.sign() * direction * (1 - 2 * (kind == claimed[Fact.INVERSE]))
    is_stated = is_stated * (implied == 0).maximum(is_anchor.gather(1, its_pivot)[:, 0] > 0)
    return Compared(is_stated, (-agreement).relu(), (-order).relu(), implied * (1 - is_stated))


def _pivot_of(facts: Tensor, weights: Tensor) -> Tensor:
    """(pairs, 1): the place of the first of the weightiest. One of degree comes before one of
    time, which a sentence often has by the way."""
    return (facts[Fact.COMPARES].abs() * weights * (2 - facts[Fact.IN_TIME])).argmax(
        1, keepdim=True
    )


def _difference(anchors: Anchors, other: Tensor, things: Tensor) -> tuple[Tensor, Tensor]:
    """Between the numbers that go with two things' anchors, or 0 without any; and their kind."""
    values, kinds = (other[f].gather(1, anchors.place) for f in (Fact.MEASURE, Fact.MEASURED_AS))
    reference = (things[:, 1] * kinds.sign()).argmax(1, keepdim=True)
    kind = kinds.gather(1, reference)
    measured = things * ((kinds == kind) & (kind > 0))[:, None]
    sides = (values - values.gather(1, reference)).sign()
    means = _means(sides, measured)
    return (means[:, 0] - means[:, 1]) * measured.amax(2).amin(1), kind[:, 0]


def _means(values: Tensor, things: Tensor) -> Tensor:
    return (things * values[:, None]).sum(2) / things.sum(2).clamp(min=1)
