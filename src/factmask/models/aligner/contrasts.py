"""Whether the evidence says of its anchors what the claim says, as features. Nothing is learnt."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import pad

from factmask.models.aligner.alignment import Alignment
from factmask.models.aligner.anchors import ranks_of
from factmask.models.aligner.grammar.sentence import Fact
from factmask.models.aligner.matching import Matches
from factmask.models.aligner.reasons import Reasons, any_of, odd, reasons_of
from factmask.models.aligner.sequences import Lexicon, Trait

CLAIM_CONTRASTS, EVIDENCE_CONTRASTS, PAIR_CONTRASTS = 27, 7, 37


class Contrasts(NamedTuple):
    claim: Tensor  # (pairs, slots, CLAIM_CONTRASTS)
    evidence: Tensor  # (pairs, slots, EVIDENCE_CONTRASTS)
    pair: Tensor  # (pairs, PAIR_CONTRASTS)


def contrasts_of(lexicon: Lexicon, matches: Matches, own: Tensor, other: Tensor) -> Contrasts:
    """`own` and `other` are (facts, pairs, slots): of the claim, and of the evidence."""
    aligned = Alignment(lexicon, matches, own, other)
    reasons, replaced, ousted = reasons_of(lexicon, aligned), _replaced(aligned), _ousted(aligned)
    of_evidence = [
        *(other[Fact.NEGATED], aligned.denied, other[Fact.HEDGED], other[Fact.SPENT]),
        *(other[Fact.AFFIRMED], aligned.anchors.coverage, aligned.strangers),
    ]
    return Contrasts(
        torch.stack(_of_claim(aligned, reasons, replaced, ousted), 2) * matches.claim.present,
        torch.stack(of_evidence, 2) * matches.evidence.present,
        torch.stack(_of_pair(aligned, reasons, replaced, ousted), 1),
    )


def _of_claim(
    aligned: Alignment, reasons: Reasons, replaced: Tensor, ousted: Tensor
) -> list[Tensor]:
    anchors, own, there = aligned.anchors, aligned.own, aligned.there
    held, missing = aligned.held, aligned.missing
    return [
        *(anchors.link, aligned.focused, missing, reasons.opposed, anchors.has_rival * missing),
        *(replaced, anchors.fits, anchors.conflicts, anchors.fits_any, own[Fact.UNIT].sign()),
        *(own[Fact.SPENT], own[Fact.NEGATED], reasons.negated, reasons.denied),
        there[Fact.HEDGED] * held,
        (own[Fact.NEGATED] - reasons.negated).abs() * held,
        (own[Fact.MARKER] != there[Fact.MARKER]) * held,
        *reasons.orders,
        *_gaps(aligned),
        ousted,
        odd(*reasons.turns)[:, None].expand_as(held),
        missing * aligned.is_name * any_of(aligned.other_names)[:, None],
    ]


def _of_pair(
    aligned: Alignment, reasons: Reasons, replaced: Tensor, ousted: Tensor
) -> list[Tensor]:
    anchors, own, other = aligned.anchors, aligned.own, aligned.other
    missing, is_turned = aligned.missing, odd(*reasons.turns)
    displaced = any_of(ousted * missing.maximum(replaced >= 0.5))
    has_words = 1 - any_of(missing * (1 - aligned.is_name))
    rarity = aligned.matches.claim.features[..., Trait.RARITY] * aligned.content
    total = rarity.sum(1).clamp(min=0.1)
    anywhere = [
        *(anchors.fits, replaced, aligned.there[Fact.HEDGED] * aligned.held, own[Fact.HEDGED]),
        *(other[Fact.NEGATED] * aligned.in_focus, aligned.denied, other[Fact.AFFIRMED]),
        *(other[Fact.HEDGED], other[Fact.IS_PRONOUN] * aligned.in_focus, ousted * missing),
    ]
    return [
        *reasons.turns,
        *(is_turned, any_of(torch.stack(reasons.turns, 1)), is_turned * aligned.best),
        *reasons.polarities,
        any_of(reasons.opposed * aligned.focused),
        *(reasons.is_mutual, reasons.comparison.implied.relu()),
        *map(any_of, anywhere),
        *(displaced, displaced * has_words, has_words, aligned.best),
        (anchors.link * rarity).sum(1) / total,
        (missing * rarity).sum(1).log1p(),
        *(any_of(missing * aligned.is_name), any_of(anchors.has_rival * missing)),
        aligned.content.sum(1).log1p() / 2,
        aligned.strangers.sum(1).log1p() / 3,
        (aligned.best * total).log1p(),
        *(any_of(own[Fact.COMPARES].abs()), reasons.comparison.is_stated),
    ]


def _gaps(aligned: Alignment) -> list[Tensor]:
    """From the anchor of the claim's previous content word: how far, and whether into another
    sentence or clause."""
    place, counts = aligned.anchors.place, aligned.anchored * aligned.content
    slots = torch.arange(counts.shape[1], device=counts.device)
    latest = pad((counts * (slots + 1)).cummax(1).values[:, :-1], (1, 0)).long()
    previous = place.gather(1, (latest - 1).clamp(min=0))
    parts = (aligned.anchors.sentence, aligned.clause)
    leaves = [part.gather(1, previous) != part.gather(1, place) for part in parts]
    gaps = ((place - previous).abs().log1p() / 3, *leaves)
    return [gap * counts * latest.sign() for gap in gaps]


def _ousted(aligned: Alignment) -> Tensor:
    """Whether a name that the claim lacks has the role of one of its names: the same preposition,
    and the same side of the claim's first anchored word."""
    pivots = aligned.held * (1 - aligned.is_name)
    pivot = pivots.argmax(1, keepdim=True)

    def roles(facts: Tensor, centre: Tensor) -> Tensor:
        ranks = ranks_of(facts)
        return 2 * facts[Fact.MARKER] + (ranks > ranks.gather(1, centre))

    taken = roles(aligned.other, aligned.anchors.place.gather(1, pivot))
    taken = taken.masked_fill(aligned.other_names == 0, -1)
    is_taken = (roles(aligned.own, pivot)[..., None] - taken[:, None]).abs_().amin(2) == 0
    return is_taken * pivots.amax(1, keepdim=True) * aligned.is_name * aligned.content


def _replaced(aligned: Alignment) -> Tensor:
    """By how much a stranger of its own shape has more of a token's neighbours than its anchor."""
    context, names = aligned.matches.context, aligned.other_names[:, None]
    alike = torch.lerp(aligned.strangers[:, None] - names, names, aligned.is_name[..., None])
    at_anchor = context.gather(2, aligned.anchors.place[..., None])[..., 0] * aligned.anchored
    return ((context * alike).amax(2) - at_anchor).relu() / 2 * aligned.content
