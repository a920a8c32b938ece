"""Why the evidence may say the opposite of a claim that it otherwise matches.

Negation, an opposite word, swapped roles and another value each turn a statement around, and two
of them turn it back: "Ann is taller than Bo" is "Bo is shorter than Ann".
"""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import pad

from factmask.models.aligner.alignment import Alignment
from factmask.models.aligner.anchors import BY_OPPOSITE, ranks_of
from factmask.models.aligner.comparing import Compared, compared
from factmask.models.aligner.grammar.sentence import Fact
from factmask.models.aligner.matching import rows
from factmask.models.aligner.sequences import Lexicon

_CLOSE_WORDING = 0.65  # of the claim in one sentence; below it, word order tells nothing


class Reasons(NamedTuple):
    turns: list[Tensor]  # each (pairs): by polarity, by an opposite, by roles, by a value
    polarities: list[Tensor]  # each (pairs): the claim is negated, is denied; so is the evidence
    is_mutual: Tensor  # (pairs): the claim's relation holds both ways
    comparison: Compared
    # The rest are (pairs, claim slots).
    negated: Tensor
    denied: Tensor
    opposed: Tensor
    orders: list[Tensor]


def reasons_of(lexicon: Lexicon, aligned: Alignment) -> Reasons:
    own, there, anchors = aligned.own, aligned.there, aligned.anchors
    negated, denied = _polarity(aligned)
    claimed = [own[fact] * aligned.content for fact in (Fact.NEGATED, Fact.DENIED)]
    polarities = list(map(any_of, (*claimed, negated, denied)))

    comparison = compared(aligned)
    is_settled = comparison.is_stated + comparison.implied.abs()
    claim, evidence = aligned.matches.claim.tokens, aligned.matches.evidence.tokens
    signs = rows(lexicon.signs, claim) * rows(lexicon.signs, evidence.gather(1, anchors.place))
    opposed = odd(anchors.is_opposite, own[Fact.TURNED], there[Fact.TURNED], (1 - signs) / 2)
    opposed *= aligned.anchored
    is_graded = torch.maximum(own[Fact.GRADED], there[Fact.GRADED]) * is_settled[:, None]
    opposites = (opposed * aligned.focused * (1 - is_graded)).sum(1)
    by_opposite = odd(opposites, comparison.is_opposite * comparison.is_stated)

    is_mutual = any_of(rows(lexicon.mutual, claim) * aligned.anchored * aligned.content)
    is_directed = (1 - is_mutual).maximum(any_of(own[Fact.COMPARES].abs()))
    orders = [order * is_directed[:, None] for order in _orders(aligned)]
    by_roles = any_of(orders[0].maximum(orders[1]) * aligned.focused)
    by_roles *= aligned.best >= _CLOSE_WORDING
    by_roles = torch.lerp(by_roles, comparison.is_swapped * comparison.is_stated, is_settled)

    by_value = any_of(anchors.conflicts * aligned.focused).maximum(-comparison.implied)
    turns = [odd(*polarities), by_opposite, by_roles, by_value]
    return Reasons(turns, polarities, is_mutual, comparison, negated, denied, opposed, orders)


def any_of(flags: Tensor) -> Tensor:
    return flags.amax(1)


def odd(*flags: Tensor) -> Tensor:
    return torch.stack(flags).sum(0) % 2


def _polarity(aligned: Alignment) -> tuple[Tensor, Tensor]:
    """Which anchors are negated, and which denied, in a way that bears on the claim.

    That is so in the clause that has most anchors of the claim's predicate, and for a name that is
    negated by itself. A clause such as "but Ann did" overrules both.
    """
    place, held, is_name = aligned.anchors.place, aligned.held, aligned.is_name
    is_predicate = (1 - is_name) * (aligned.content.cumsum(1) > 1)
    clause = aligned.clause.gather(1, place)
    votes = (held * is_predicate)[:, None]
    support = ((clause[..., None] == clause[:, None]) * votes).sum(2) * is_predicate
    support = (support + 1 - is_name / 2) * held  # among equals the first wins, often the verb
    in_main = clause == clause.gather(1, support.argmax(1, keepdim=True))
    follows_negator = pad(aligned.other[Fact.SPENT], (1, 0)).gather(1, place) * is_name
    negated = aligned.there[Fact.NEGATED] * held * follows_negator.maximum(in_main)
    denied = aligned.denied.gather(1, place) * held * in_main
    echoes = aligned.there[Fact.ECHOES] * held
    stands = 1 - any_of(echoes.abs())[:, None]
    return negated * stands + (-echoes).relu(), denied * stands


def _orders(aligned: Alignment) -> list[Tensor]:
    """For each token: whether the words on its two sides change places, whether it trades its
    preposition with another word, and whether those before it and those behind it cross it."""
    anchors, own, there, content = aligned.anchors, aligned.own, aligned.there, aligned.content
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
