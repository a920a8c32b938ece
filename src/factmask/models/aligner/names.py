"""Whether the evidence has another name in the place of one of the claim's, or rules one out."""

from torch import Tensor
from torch.nn.functional import max_pool1d

from factmask.models.aligner.alignment import Alignment
from factmask.models.aligner.anchors import ranks_of
from factmask.models.aligner.grammar.sentence import Fact
from factmask.models.aligner.matching import alike
from factmask.models.aligner.sequences import Trait

_MOST_STRANGERS = 5  # in the main clause; a longer one has other names by the way


def ousted_by(names: Tensor, aligned: Alignment) -> Tensor:
    """(pairs, claim slots): whether one of those names of the evidence has a name's role, which is
    the same preposition and the same side of the claim's first anchored word."""
    pivots = aligned.held * (1 - aligned.is_name)
    pivot = pivots.argmax(1, keepdim=True)

    def roles(facts: Tensor, centre: Tensor) -> Tensor:
        ranks = ranks_of(facts)
        return 2 * facts[Fact.MARKER] + (ranks > ranks.gather(1, centre))

    taken = roles(aligned.other, aligned.anchors.place.gather(1, pivot))
    taken = taken.masked_fill(names == 0, -1)
    is_taken = alike(roles(aligned.own, pivot), taken).amax(2)
    return is_taken * pivots.amax(1, keepdim=True) * aligned.is_name * aligned.content


def is_usurped(aligned: Alignment) -> Tensor:
    """(pairs): whether the main clause says all that the claim says, but of another name.

    The claim's name is then missing, or it is found only in a side clause or in another role.
    """
    own, other, main = aligned.own, aligned.other, aligned.main_clause
    is_name = aligned.is_name * (own[Fact.UNIT] == 0)
    is_claimed = aligned.anchors.is_used * aligned.matches.evidence.features[..., Trait.NAME]
    strangers = aligned.other_names * main * (other[Fact.UNIT] == 0) * (1 - _or_beside(is_claimed))
    in_main = main.gather(1, aligned.anchors.place)
    in_place = in_main * (own[Fact.MARKER] == aligned.there[Fact.MARKER])
    strays = aligned.held * (1 - in_place) * (aligned.anchors.occurrences <= 1)
    strays = strays * is_name * ousted_by(strangers, aligned)
    is_absent = aligned.missing * is_name * (1 - _or_beside(aligned.anchored * is_name))
    has_pronoun = (other[Fact.IS_PRONOUN] * aligned.in_focus).amax(1)
    by_absence = is_absent.amax(1) * strangers.amax(1) * (1 - has_pronoun)
    is_word = aligned.content * (1 - is_name)
    says_all = 1 - (is_word * (1 - aligned.held * in_main)).amax(1)
    is_brief = (aligned.strangers * main).sum(1) <= _MOST_STRANGERS
    return strays.amax(1).maximum(by_absence) * says_all * is_brief * is_word.amax(1)


def is_corrected(aligned: Alignment) -> Tensor:
    """(pairs): whether the main clause rules out another name, or another word behind the same
    preposition, and a side clause has the claim's: "it was not made in Rome but in Oslo"."""
    own, other, place = aligned.own, aligned.other, aligned.anchors.place
    is_off = other[Fact.NEGATED].maximum(aligned.denied)
    is_aside = aligned.held * (1 - aligned.main_clause.maximum(is_off).gather(1, place))
    ruled_out = aligned.strangers * aligned.main_clause * is_off
    markers = other[Fact.MARKER].masked_fill(ruled_out * other[Fact.MARKER] == 0, -1)
    is_taken = alike(own[Fact.MARKER], markers).amax(2)
    is_taken = is_taken.maximum(ousted_by(ruled_out * aligned.other_names, aligned))
    return (is_aside * is_taken).amax(1) * (1 - aligned.missing.amax(1))


def _or_beside(values: Tensor) -> Tensor:
    return max_pool1d(values, 3, stride=1, padding=1)
