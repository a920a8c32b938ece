"""Which words of a claim have other roles in the evidence."""

from typing import NamedTuple

from torch import Tensor

from factmask.models.aligner.alignment import Alignment
from factmask.models.aligner.anchors import BY_OPPOSITE, ranks_of
from factmask.models.aligner.grammar.roles import AGAINST, FROM, OF, TO, WITHIN
from factmask.models.aligner.grammar.sentence import Fact
from factmask.models.aligner.matching import alike


class Orders(NamedTuple):
    """All are (pairs, claim slots)."""

    swaps: Tensor  # the words on the token's two sides change places
    trades: Tensor  # it trades its preposition with another word
    subject_moves: Tensor  # a word before it crosses it, or changes its preposition
    object_moves: Tensor  # a word behind it crosses it


def orders_of(aligned: Alignment) -> Orders:
    """In a table of (pairs, slots, slots), a row is the token that the others stand around."""
    anchors, own, there = aligned.anchors, aligned.own, aligned.there
    is_firm = (anchors.link >= BY_OPPOSITE).float()
    sentence, clause = (
        part.gather(1, anchors.place) for part in (anchors.sentence, aligned.clause)
    )
    together = alike(sentence, sentence) * (is_firm * aligned.content)[:, None]
    together *= is_firm[..., None]
    ranks = (ranks_of(own), anchors.place + there[Fact.SHIFT])
    here, yonder = ((rank[:, None] - rank[..., None]).sign() for rank in ranks)
    is_before = (-here).relu()
    marker, its_marker = own[Fact.MARKER], there[Fact.MARKER]
    changes = (marker != its_marker).float()
    is_bound = (1 - changes) * marker.sign()  # its preposition tells its role anywhere
    crosses = (-here * yonder).relu() * together * (1 - is_bound)[:, None]
    takes = alike(marker, its_marker) * changes[..., None]

    subjects = crosses * is_before * _may_be_object(aligned, takes)[:, None]
    objects = (crosses * here.relu()).amax(2)
    lacks_verb = (is_before * (aligned.missing * (1 - aligned.is_name))[:, None]).amax(2)
    swaps = (subjects * alike(clause, clause)).amax(2) * objects
    return Orders(
        swaps * _relates(aligned) * (1 - lacks_verb),
        (takes * takes.mT * together * _may_trade(aligned)).amax(2) * aligned.content,
        (crosses.maximum(together * changes[:, None]) * is_before).amax(2),
        objects,
    )


def _relates(aligned: Alignment) -> Tensor:
    """Whether a token links its two sides in both texts: as a verb, or as in "the aunt of"."""
    links, marker = aligned.own[Fact.LINKS], aligned.own[Fact.MARKER]
    has_owner = (marker == OF).any(1, keepdim=True) & (marker == 0)
    return (links * aligned.there[Fact.LINKS]).relu() * ((links > 0) | has_owner)


def _may_be_object(aligned: Alignment, takes: Tensor) -> Tensor:
    """A subject that gains a preposition which the claim lacks has kept its role: "the drug lowers
    it" is "it falls with the drug"."""
    its_marker = aligned.there[Fact.MARKER]
    is_dative = (its_marker == TO) & ~(aligned.own[Fact.MARKER] == FROM).any(1, keepdim=True)
    is_plain = (its_marker == 0) | (its_marker == OF) | (its_marker == AGAINST)
    return (takes * aligned.content[..., None]).amax(1).maximum(is_plain | is_dative)


def _may_trade(aligned: Alignment) -> Tensor:
    """A name only with a name. And "in" tells little once the wording differs: "second in the
    race" is "the race in second place"."""
    own, is_name = aligned.own, aligned.is_name
    differs = aligned.content * ((aligned.anchors.link < 1) | (own[Fact.UNIT] > 0))
    tells = 1 - (own[Fact.MARKER] == WITHIN) * (1 - is_name) * differs.amax(1, keepdim=True)
    return alike(is_name, is_name) * tells[..., None] * tells[:, None]
