"""Whether the evidence says of its anchors what the claim says. Nothing here is learnt.

Negation, an opposite word and swapped roles each turn a statement around, and two of them turn
it back: "Ann is taller than Bo" is "Bo is shorter than Ann".
"""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import pad

from factmask.models.aligner.anchors import BY_OPPOSITE, Anchors, anchors_of, denied_in, ranks_of
from factmask.models.aligner.comparing import compared
from factmask.models.aligner.grammar.sentence import Fact
from factmask.models.aligner.matching import Matches, rows
from factmask.models.aligner.sequences import Lexicon, Trait

CLAIM_CONTRASTS, EVIDENCE_CONTRASTS, PAIR_CONTRASTS = 27, 7, 34

_CLOSE_WORDING = 0.65  # of the claim in one sentence; below it, order tells nothing
_NEARLY_THE_BEST = 0.75  # of the best sentence's coverage


class Contrasts(NamedTuple):
    claim: Tensor  # (pairs, slots, CLAIM_CONTRASTS)
    evidence: Tensor  # (pairs, slots, EVIDENCE_CONTRASTS)
    pair: Tensor  # (pairs, PAIR_CONTRASTS)


def contrasts_of(lexicon: Lexicon, matches: Matches, own: Tensor, other: Tensor) -> Contrasts:
    """`own` and `other` are (facts, pairs, slots): of the claim, and of the evidence."""
    claim, evidence = matches.claim, matches.evidence
    anchors = anchors_of(lexicon, matches, own, other)
    place, anchored = anchors.place, anchors.link.ceil()
    there = other.gather(2, place.expand(len(other), -1, -1))
    content = claim.features[..., Trait.CONTENT] * (1 - own[Fact.SPENT])
    best = anchors.coverage.amax(1, keepdim=True)
    in_focus = (anchors.coverage >= _NEARLY_THE_BEST * best) * evidence.present[..., 0]
    focused = in_focus.gather(1, place) * anchored
    held = focused * content

    other_denied = denied_in(other, anchors.sentence)
    is_name = claim.features[..., Trait.NAME]
    is_predicate = (1 - is_name) * (content.cumsum(1) > 1)
    negated, denied = _polarity(anchors, other, other_denied, held, is_name, is_predicate)
    own_negated, own_denied = (_any(own[fact] * content) for fact in (Fact.NEGATED, Fact.DENIED))
    by_polarity = _odd(own_negated, own_denied, _any(negated), _any(denied))

    signs = rows(lexicon.signs, claim.tokens) * rows(lexicon.signs, evidence.tokens).gather(1, place)
    turns = (anchors.is_opposite, own[Fact.TURNED], there[Fact.TURNED], (1 - signs) / 2)
    opposed = _odd(*turns) * anchored
    comparison = compared(anchors, own, other, anchored * content, in_focus)
    is_settled = comparison.is_stated + comparison.implied.abs()
    is_graded = torch.maximum(own[Fact.GRADED], there[Fact.GRADED]) * is_settled[:, None]
    opposites = (opposed * focused * (1 - is_graded)).sum(1)
    by_opposite = _odd(opposites, comparison.is_opposite * comparison.is_stated)

    orders = _orders(anchors, own, there, content)
    is_mutual = _any(rows(lexicon.mutual, claim.tokens) * anchored * content)
    swapped = torch.maximum(orders[0], orders[1]) * focused
    is_directed = (1 - is_mutual).maximum(_any(own[Fact.COMPARES].abs()))
    by_roles = _any(swapped) * is_directed * (best[:, 0] >= _CLOSE_WORDING)
    by_roles = torch.lerp(by_roles, comparison.is_swapped * comparison.is_stated, is_settled)

    implied = comparison.implied
    by_value = _any(anchors.conflicts * focused).maximum((-implied).relu())
    reasons = (by_polarity, by_opposite, by_roles, by_value)

    missing = content * (1 - anchored)
    stranger = in_focus * evidence.features[..., Trait.CONTENT] * (1 - anchors.is_used)
    stranger *= 1 - other[Fact.SPENT]
    other_names = stranger * evidence.features[..., Trait.NAME]
    replaced = _replaced(matches, place, anchored, other_names, stranger) * content
    ousted = _ousted(place, own, other, held * (1 - is_name), other_names) * is_name * content
    rarity = claim.features[..., Trait.RARITY] * content
    of_claim = [
        *(anchors.link, focused, missing, opposed, anchors.has_rival * missing, replaced),
        *(anchors.fits, anchors.conflicts, anchors.fits_any, own[Fact.UNIT].sign()),
        *(own[Fact.SPENT], own[Fact.NEGATED], negated, denied, there[Fact.HEDGED] * held),
        (own[Fact.NEGATED] - negated).abs() * held,
        (own[Fact.MARKER] != there[Fact.MARKER]) * held,
        *orders,
        *_gaps(anchors, other, anchored * content),
        ousted,
        _odd(*reasons)[:, None].expand_as(place),
        missing * is_name * _any(other_names)[:, None],
    ]
    of_evidence = [
        *(other[Fact.NEGATED], other_denied, other[Fact.HEDGED], other[Fact.SPENT]),
        *(other[Fact.AFFIRMED], anchors.coverage, stranger),
    ]
    total = rarity.sum(1).clamp(min=0.1)
    of_pair = [
        *reasons,
        _odd(*reasons),
        _any(torch.stack(reasons, 1)),
        _odd(*reasons) * best[:, 0],
        *(own_negated, own_denied, _any(negated), _any(denied), _any(opposed * focused)),
        *(is_mutual, implied.relu(), _any(anchors.fits), _any(replaced)),
        *(_any(there[Fact.HEDGED] * held), _any(own[Fact.HEDGED])),
        *(_any(other[Fact.NEGATED] * in_focus), _any(other_denied)),
        *(_any(other[Fact.AFFIRMED]), _any(other[Fact.HEDGED])),
        *(_any(other[Fact.IS_PRONOUN] * in_focus), _any(ousted * missing)),
        best[:, 0],
        (anchors.link * rarity).sum(1) / total,
        (missing * rarity).sum(1).log1p(),
        _any(missing * is_name),
        _any(anchors.has_rival * missing),
        content.sum(1).log1p() / 2,
        stranger.sum(1).log1p() / 3,
        (best[:, 0] * total).log1p(),
        _any(own[Fact.COMPARES].abs()),
        comparison.is_stated,
    ]
    return Contrasts(
        torch.stack(of_claim, 2) * claim.present,
        torch.stack(of_evidence, 2) * evidence.present,
        torch.stack(of_pair, 1),
    )


def _any(values: Tensor) -> Tensor:
    return values.amax(1)


def _odd(*flags: Tensor) -> Tensor:
    return torch.stack(flags).sum(0) % 2


def _polarity(
    anchors: Anchors, other: Tensor, denied: Tensor, held: Tensor, is_name: Tensor, is_predicate: Tensor
) -> tuple[Tensor, Tensor]:
    """Which anchors are negated, and which denied, in a way that bears on the claim.

    That is so in the clause that has most anchors of the claim's predicate, and for a name that is
    negated by itself. A clause such as "but Ann did" overrules both.
    """
    place = anchors.place
    negated, denied = (values.gather(1, place) * held for values in (other[Fact.NEGATED], denied))
    clause = (anchors.sentence + other[Fact.OPENS_CLAUSE].cumsum(1)).gather(1, place)
    votes = (held * is_predicate)[:, None]
    support = ((clause[..., None] == clause[:, None]) * votes).sum(2) * is_predicate
    support = (support + 1 - is_name / 2) * held  # among equals the first wins, often the verb
    in_main = clause == clause.gather(1, support.argmax(1, keepdim=True))
    follows_negator = pad(other[Fact.SPENT], (1, 0)).gather(1, place) * is_name
    negated = negated * follows_negator.maximum(in_main)
    echoes = other[Fact.ECHOES].gather(1, place) * held
    stands = 1 - _any(echoes.abs())[:, None]
    return negated * stands + (-echoes).relu(), denied * in_main * stands


def _orders(anchors: Anchors, own: Tensor, there: Tensor, content: Tensor) -> list[Tensor]:
    """For each token: whether the words on its two sides change places, whether it trades its
    preposition with another word, and whether those before it and those behind it cross it."""
    is_firm = (anchors.link >= BY_OPPOSITE).float()
    sentence = anchors.sentence.gather(1, anchors.place)
    together = (sentence[..., None] == sentence[:, None]) * (is_firm * content)[:, None]
    together = together * is_firm[..., None]
    ranks = (ranks_of(own), anchors.place + there[Fact.SHIFT])
    here, yonder = ((rank[:, None] - rank[..., None]).sign() for rank in ranks)
    marker, its_marker = own[Fact.MARKER], there[Fact.MARKER]
    is_bound = (marker == its_marker) & (marker > 0)  # its preposition tells its role anywhere
    crosses = (-here * yonder).relu() * together * ~is_bound[:, None]
    before, behind = ((crosses * side.relu()).amax(2) for side in (-here, here))
    takes = (marker[..., None] == its_marker[:, None]) & (marker != its_marker)[..., None]
    trades = ((takes & takes.mT) * together).amax(2) * content
    return [before * behind * (own[Fact.LINKS] * there[Fact.LINKS]).relu(), trades, before, behind]


def _gaps(anchors: Anchors, other: Tensor, counts: Tensor) -> list[Tensor]:
    """From the anchor of the claim's previous content word: how far, and whether into another
    sentence or clause."""
    slots = torch.arange(counts.shape[1], device=counts.device)
    latest = pad((counts * (slots + 1)).cummax(1).values[:, :-1], (1, 0)).long()
    previous = anchors.place.gather(1, (latest - 1).clamp(min=0))
    counts = counts * latest.sign()
    parts = (anchors.sentence, anchors.sentence + other[Fact.OPENS_CLAUSE].cumsum(1))
    leaves = [part.gather(1, previous) != part.gather(1, anchors.place) for part in parts]
    return [gap * counts for gap in ((anchors.place - previous).abs().log1p() / 3, *leaves)]


def _ousted(place: Tensor, own: Tensor, other: Tensor, pivots: Tensor, names: Tensor) -> Tensor:
    """Whether a name that the claim lacks has a token's role: the same preposition, and the same
    side of the claim's first anchored word."""
    pivot = pivots.argmax(1, keepdim=True)

    def roles(facts: Tensor, centre: Tensor) -> Tensor:
        ranks = ranks_of(facts)
        return 2 * facts[Fact.MARKER] + (ranks > ranks.gather(1, centre))

    taken = roles(other, place.gather(1, pivot)).masked_fill(names == 0, -1)
    is_taken = (roles(own, pivot)[..., None] - taken[:, None]).abs_().amin(2) == 0
    return is_taken * pivots.amax(1, keepdim=True)


def _replaced(
    matches: Matches, place: Tensor, anchored: Tensor, names: Tensor, strangers: Tensor
) -> Tensor:
    """By how much a stranger of its own shape has more of a token's neighbours than its anchor."""
    is_name = matches.claim.features[..., Trait.NAME, None]
    alike = torch.lerp((strangers - names)[:, None], names[:, None], is_name)
    at_anchor = matches.context.gather(2, place[..., None])[..., 0] * anchored
    return ((matches.context * alike).amax(2) - at_anchor).relu() / 2
