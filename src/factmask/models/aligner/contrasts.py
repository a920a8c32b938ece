"""Whether the evidence says of its anchors what the claim says. Nothing here is learnt.

Negation, an opposite word and swapped roles each turn a statement around, and two of them turn
it back: "Ann is taller than Bo" is "Bo is shorter than Ann".
"""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import pad

from factmask.models.aligner.anchors import BY_OPPOSITE, Anchors, anchors_of, denied_in
from factmask.models.aligner.grammar.quantities import QuantityUnit
from factmask.models.aligner.grammar.sentence import Fact
from factmask.models.aligner.matching import Matches, rows
from factmask.models.aligner.sequences import Lexicon, Trait

CLAIM_CONTRASTS, EVIDENCE_CONTRASTS, PAIR_CONTRASTS = 27, 7, 33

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
    denied = other_denied.gather(1, place) * held
    negated = there[Fact.NEGATED] * held
    own_negated, own_denied = (_any(own[fact] * content) for fact in (Fact.NEGATED, Fact.DENIED))
    by_polarity = _odd(own_negated, own_denied, _any(negated), _any(denied))

    signs = rows(lexicon.signs, claim.tokens) * rows(lexicon.signs, evidence.tokens).gather(1, place)
    turns = (anchors.is_opposite, own[Fact.TURNED], there[Fact.TURNED], (1 - signs) / 2)
    opposed = _odd(*turns) * anchored
    is_than = own[Fact.COMPARES].abs() * (1 - rows(lexicon.entries, claim.tokens).sign())
    by_words = (opposed * focused * (1 - is_than)).sum(1) % 2
    by_opposite = by_words.maximum(_any(opposed * focused * is_than))

    orders = _orders(anchors, own, there, content)
    is_mutual = _any(rows(lexicon.mutual, claim.tokens) * anchored * content)
    swapped = torch.maximum(orders[0], orders[1]) * focused
    is_directed = (1 - is_mutual).maximum(_any(own[Fact.COMPARES].abs()))
    by_roles = _any(swapped) * is_directed * (best[:, 0] >= _CLOSE_WORDING)

    implied = _implied_comparison(matches, anchors, own, other, content)
    by_value = _any(anchors.conflicts * focused).maximum((-implied).relu())
    reasons = (by_polarity, by_opposite, by_roles, by_value)

    missing = content * (1 - anchored)
    is_name = claim.features[..., Trait.NAME]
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
        (own[Fact.NEGATED] - there[Fact.NEGATED]).abs() * held,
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
        _any(own[Fact.COMPARES].abs() * (1 - anchored)),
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


def _orders(anchors: Anchors, own: Tensor, there: Tensor, content: Tensor) -> list[Tensor]:
    """For each token: whether the words on its two sides change places, whether it trades its
    preposition with another word, and whether those before it and those behind it cross it."""
    is_firm = (anchors.link >= BY_OPPOSITE).float()
    sentence = anchors.sentence.gather(1, anchors.place)
    together = (sentence[..., None] == sentence[:, None]) * (is_firm * content)[:, None]
    together = together * is_firm[..., None]
    slots = torch.arange(content.shape[1], device=content.device)
    ranks = (slots + own[Fact.SHIFT], anchors.place + there[Fact.SHIFT])
    here, yonder = ((rank[:, None] - rank[..., None]).sign() for rank in ranks)
    marker, its_marker = own[Fact.MARKER], there[Fact.MARKER]
    is_bound = (marker == its_marker) & (marker > 0)  # its preposition tells its role anywhere
    crosses = (-here * yonder).relu() * together * ~is_bound[:, None]
    before, behind = ((crosses * side.relu()).amax(2) for side in (-here, here))
    takes = (marker[..., None] == its_marker[:, None]) & (marker != its_marker)[..., None]
    trades = ((takes & takes.mT) * together).amax(2) * content
    return [before * behind * own[Fact.LINKS] * there[Fact.LINKS], trades, before, behind]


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
        ranks = torch.arange(facts.shape[2], device=facts.device) + facts[Fact.SHIFT]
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


def _implied_comparison(
    matches: Matches, anchors: Anchors, own: Tensor, other: Tensor, content: Tensor
) -> Tensor:
    """(pairs): 1 if the claim compares two things whose numbers in the evidence bear it out, and
    -1 if they go against it. A thing's number is the next one in its sentence."""
    compares = own[Fact.COMPARES] * (anchors.link == 0)
    pivot = compares.abs().argmax(1, keepdim=True)
    slots = torch.arange(content.shape[1], device=content.device)
    is_telling = content * (matches.same.sum(2) == 1)
    sides = torch.stack([is_telling * (slots < pivot), is_telling * (slots > pivot)], 1)
    things = anchors.place.gather(1, sides.argmax(2))
    places = torch.arange(other.shape[2], device=other.device)
    follows = (places >= things[..., None]) * other[Fact.UNIT].sign()[:, None]
    follows *= anchors.sentence[:, None] == anchors.sentence.gather(1, things)[..., None]
    unit, value = (other[fact].gather(1, follows.argmax(2)) for fact in (Fact.UNIT, Fact.LOW))
    is_known = (sides.amax(2) * follows.amax(2)).amin(1) * (unit[:, 0] == unit[:, 1])
    is_birth = own[Fact.BY_AGE].gather(1, pivot)[:, 0] * (unit[:, 0] == QuantityUnit.YEAR)
    direction = compares.gather(1, pivot)[:, 0] * (1 - 2 * is_birth)
    return (value[:, 0] - value[:, 1]).sign() * direction * is_known
