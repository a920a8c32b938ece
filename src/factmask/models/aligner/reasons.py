"""Why the evidence may say the opposite of a claim that it otherwise matches.

Negation, an opposite word, swapped roles and another value each turn a statement around, and two
of them turn it back: "Ann is taller than Bo" is "Bo is shorter than Ann".
"""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import pad

from factmask.models.aligner.alignment import Alignment
from factmask.models.aligner.comparing import Compared, compared
from factmask.models.aligner.grammar.roles import OF
from factmask.models.aligner.grammar.sentence import Fact
from factmask.models.aligner.matching import rows
from factmask.models.aligner.names import is_corrected, is_usurped
from factmask.models.aligner.orders import Orders, orders_of
from factmask.models.aligner.sequences import Lexicon

_CLOSE_WORDING = 0.65  # of the claim in one sentence; below it, word order tells nothing


class Reasons(NamedTuple):
    turns: list[Tensor]  # each (pairs): by polarity, by an opposite, by roles, by a value
    polarities: list[Tensor]  # each (pairs): the claim is negated, is denied; so is the evidence
    is_mutual: Tensor  # (pairs): the claim's relation holds both ways
    is_usurped: Tensor  # (pairs): the evidence says it of another name
    comparison: Compared
    # The rest are (pairs, claim slots).
    negated: Tensor
    denied: Tensor
    opposed: Tensor
    orders: Orders


def reasons_of(lexicon: Lexicon, aligned: Alignment) -> Reasons:
    own, there, anchors = aligned.own, aligned.there, aligned.anchors
    stands = 1 - is_corrected(aligned)
    negated, denied = (values * stands[:, None] for values in _polarity(aligned))
    claimed = [own[fact] * aligned.content for fact in (Fact.NEGATED, Fact.DENIED)]
    polarities = list(map(any_of, (*claimed, negated, denied)))

    comparison = compared(aligned)
    is_settled = comparison.is_stated + comparison.implied.abs()
    opposed, is_converse = _opposed(lexicon, aligned)
    is_graded = torch.maximum(own[Fact.GRADED], there[Fact.GRADED]) * is_settled[:, None]
    opposites = (opposed * aligned.focused * (1 - is_graded)).sum(1)
    by_opposite = odd(opposites, comparison.is_opposite * comparison.is_stated)

    claim = aligned.matches.claim.tokens
    is_mutual = any_of(rows(lexicon.mutual, claim) * aligned.anchored * aligned.content)
    is_directed = (1 - is_mutual).maximum(any_of(own[Fact.COMPARES].abs()))
    orders = Orders(*(order * is_directed[:, None] for order in orders_of(aligned)))
    by_converse = orders.subject_moves * is_converse * opposed  # "Ann sold it", "bought from Ann"
    by_roles = any_of(orders.swaps.maximum(orders.trades).maximum(by_converse) * aligned.focused)
    by_roles *= aligned.best >= _CLOSE_WORDING
    by_roles = torch.lerp(by_roles, comparison.is_swapped * comparison.is_stated, is_settled)

    by_value = any_of(anchors.conflicts * aligned.focused).maximum(-comparison.implied)
    turns = [odd(*polarities), by_opposite, by_roles, by_value]
    usurped, of_tokens = is_usurped(aligned) * stands, (negated, denied, opposed, orders)
    return Reasons(turns, polarities, is_mutual, usurped, comparison, *of_tokens)


def any_of(values: Tensor) -> Tensor:
    return values.amax(1)


def odd(*values: Tensor) -> Tensor:
    return torch.stack(values).sum(0) % 2


def _polarity(aligned: Alignment) -> tuple[Tensor, Tensor]:
    """Which anchors are negated, and which denied, in a way that bears on the claim.

    That is so in the main clause, and for a name that is negated by itself. A clause such as "but
    Ann did" overrules both.
    """
    place, held, is_name = aligned.anchors.place, aligned.held, aligned.is_name
    in_main = aligned.main_clause.gather(1, place)
    follows_negator = pad(aligned.other[Fact.SPENT], (1, 0)).gather(1, place) * is_name
    negated = aligned.there[Fact.NEGATED] * held * follows_negator.maximum(in_main)
    denied = aligned.denied.gather(1, place) * held * in_main
    echoes = aligned.there[Fact.ECHOES] * held
    stands = 1 - any_of(echoes.abs())[:, None]
    return negated * stands + (-echoes).relu(), denied * stands


def _opposed(lexicon: Lexicon, aligned: Alignment) -> tuple[Tensor, Tensor]:
    """Which tokens have an opposite for their anchor, and which a converse."""
    own, anchors, claim = aligned.own, aligned.anchors, aligned.matches.claim.tokens
    anchor = aligned.matches.evidence.tokens.gather(1, anchors.place)
    signs = rows(lexicon.signs, claim) * rows(lexicon.signs, anchor)
    converse = rows(lexicon.converse, claim) * rows(lexicon.converse, anchor).abs()
    converse *= anchors.is_opposite
    has_owner = any_of(aligned.held * (own[Fact.MARKER] == OF))  # "a child" may be "a mother" too
    is_opposite = anchors.is_opposite - (-converse).relu() * (1 - has_owner[:, None])
    opposed = odd(is_opposite, own[Fact.TURNED], aligned.there[Fact.TURNED], (1 - signs) / 2)
    return opposed * aligned.anchored, converse.abs()
