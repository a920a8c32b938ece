"""Whether the evidence says of its anchors what the claim says, as features. Nothing is learnt."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import pad

from factmask.models.aligner.alignment import Alignment
from factmask.models.aligner.anchors import weighted_mean
from factmask.models.aligner.closeness import closeness_of
from factmask.models.aligner.grammar.sentence import Fact
from factmask.models.aligner.matching import Matches
from factmask.models.aligner.names import ousted_by
from factmask.models.aligner.reasons import Reasons, any_of, odd, reasons_of
from factmask.models.aligner.sequences import Lexicon

CLAIM_CONTRASTS, EVIDENCE_CONTRASTS, PAIR_CONTRASTS = 27, 7, 52
GIST = (  # those of a pair's contrasts that mean much the same in any domain
    *("turned", "linked", "evidence length", "claim length", "usurped", "rival", "implied"),
    *("number fits", "best sentence", "near", "anchor hedged", "hedged", "words near", "end near"),
)


class Contrasts(NamedTuple):
    claim: Tensor  # (pairs, slots, CLAIM_CONTRASTS)
    evidence: Tensor  # (pairs, slots, EVIDENCE_CONTRASTS)
    pair: Tensor  # (pairs, PAIR_CONTRASTS)
    gist: Tensor  # (pairs, len(GIST))


def contrasts_of(lexicon: Lexicon, matches: Matches, own: Tensor, other: Tensor) -> Contrasts:
    """`own` and `other` are (facts, pairs, slots): of the claim, and of the evidence."""
    aligned = Alignment(lexicon, matches, own, other)
    reasons, replaced = reasons_of(lexicon, aligned), _replaced(aligned)
    ousted = ousted_by(aligned.other_names, aligned)
    of_pair = _of_pair(aligned, reasons, replaced, ousted) | closeness_of(lexicon, aligned)
    of_evidence = [
        *(other[Fact.NEGATED], aligned.denied, other[Fact.HEDGED], other[Fact.SPENT]),
        *(other[Fact.AFFIRMED], aligned.anchors.coverage, aligned.strangers),
    ]
    return Contrasts(
        torch.stack(_of_claim(aligned, reasons, replaced, ousted), 2) * matches.claim.present,
        torch.stack(of_evidence, 2) * matches.evidence.present,
        torch.stack(list(of_pair.values()), 1),
        torch.stack([of_pair[name] for name in GIST], 1),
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
) -> dict[str, Tensor]:
    anchors, own, other = aligned.anchors, aligned.own, aligned.other
    missing, is_turned = aligned.missing, odd(*reasons.turns)
    displaced = any_of(ousted * missing.maximum(replaced >= 0.5))
    has_words = 1 - any_of(missing * (1 - aligned.is_name))
    return {
        **{f"turn {n}": turn for n, turn in enumerate(reasons.turns)},
        "turned": is_turned,
        "any turn": any_of(torch.stack(reasons.turns, 1)),
        "turned and covered": is_turned * aligned.best,
        **{f"polarity {n}": polarity for n, polarity in enumerate(reasons.polarities)},
        "opposed": any_of(reasons.opposed * aligned.focused),
        "mutual": reasons.is_mutual,
        "implied": reasons.comparison.implied.relu(),
        "number fits": any_of(anchors.fits),
        "replaced": any_of(replaced),
        "anchor hedged": any_of(aligned.there[Fact.HEDGED] * aligned.held),
        "claim hedged": any_of(own[Fact.HEDGED]),
        "focus negated": any_of(other[Fact.NEGATED] * aligned.in_focus),
        "denied": any_of(aligned.denied),
        "affirmed": any_of(other[Fact.AFFIRMED]),
        "hedged": any_of(other[Fact.HEDGED]),
        "pronoun": any_of(other[Fact.IS_PRONOUN] * aligned.in_focus),
        "ousted": any_of(ousted * missing),
        "displaced": displaced,
        "only displaced": displaced * has_words,
        "has all words": has_words,
        "best sentence": aligned.best,
        "linked": weighted_mean(anchors.link, aligned.rarity),
        "missing": (missing * aligned.rarity).sum(1).log1p(),
        "name missing": any_of(missing * aligned.is_name),
        "rival": any_of(anchors.has_rival * missing),
        "claim length": aligned.content.sum(1).log1p() / 2,
        "strangers": aligned.strangers.sum(1).log1p() / 3,
        "found": (aligned.best * aligned.rarity.sum(1).clamp(min=0.1)).log1p(),
        "compares": any_of(own[Fact.COMPARES].abs()),
        "comparison stated": reasons.comparison.is_stated,
        "usurped": reasons.is_usurped,
    }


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


def _replaced(aligned: Alignment) -> Tensor:
    """By how much a stranger of its own shape has more of a token's neighbours than its anchor."""
    context, names = aligned.matches.context, aligned.other_names[:, None]
    alike = torch.lerp(aligned.strangers[:, None] - names, names, aligned.is_name[..., None])
    at_anchor = context.gather(2, aligned.anchors.place[..., None])[..., 0] * aligned.anchored
    return ((context * alike).amax(2) - at_anchor).relu() / 2 * aligned.content
