"""Each claim token's one counterpart in the evidence, which is its anchor. Nothing is learnt."""

from typing import NamedTuple

import torch
from torch import Tensor

from factmask.models.aligner.grammar.sentence import Fact
from factmask.models.aligner.matching import Matches, equal_keys, flags, rows
from factmask.models.aligner.sequences import Lexicon, Trait
from factmask.vectors.relations import WordRelation

# How firmly two tokens are linked. The same word or lemma is 1.
_BY_STEM, _BY_SYNONYM, BY_OPPOSITE, _BY_UNIT = 0.9, 0.8, 0.7, 0.6
_BY_IMPLYING, _BY_VECTOR, _LEAST_COSINE = 0.68, 0.65, 0.55


class Anchors(NamedTuple):
    """All are (pairs, claim slots), except as noted."""

    place: Tensor  # in the evidence
    link: Tensor  # 0 for a token without an anchor
    occurrences: Tensor  # of the token in the evidence
    is_opposite: Tensor
    fits: Tensor  # the anchor is a quantity within the token's range
    conflicts: Tensor  # or one outside it
    fits_any: Tensor
    has_rival: Tensor  # the evidence has a listed rival, which the claim lacks
    sentence: Tensor  # (pairs, evidence slots): the number of each token's sentence
    coverage: Tensor  # (pairs, evidence slots): the share of the claim that its sentence has
    is_used: Tensor  # (pairs, evidence slots): it is firmly linked to some token of the claim


def anchors_of(lexicon: Lexicon, matches: Matches, own: Tensor, other: Tensor) -> Anchors:
    """`own` and `other` are (facts, pairs, slots): of the claim, and of the evidence."""
    claim, evidence = matches.claim, matches.evidence
    relation = _relations(lexicon, claim.tokens, evidence.tokens)
    kinds = (WordRelation.SAME, WordRelation.OPPOSITE, WordRelation.RIVAL, WordRelation.IMPLIED)
    synonym, opposite, rival, implied = (flags(torch.eq, relation, kind) for kind in kinds)
    link = equal_keys(lexicon.stems, claim.tokens, evidence.tokens).mul_(_BY_STEM)
    link = torch.maximum(link, matches.same)
    is_free = 1 - link.amax(1, keepdim=True).ceil()  # one that the claim has is no synonym
    link = link.maximum(synonym.mul_(_BY_SYNONYM * is_free))
    unused = 1 - link.amax(1, keepdim=True).ceil()
    is_word = claim.features[..., Trait.CONTENT] - claim.features[..., Trait.NAME]
    is_word *= own[Fact.UNIT] == 0
    near = torch.threshold(matches.similarity, _LEAST_COSINE, 0).mul_(1 - rival)
    near = near.mul_(_BY_VECTOR * is_word[..., None]).maximum(BY_OPPOSITE * opposite)
    near = near.maximum(implied.mul_(_BY_IMPLYING))
    link = link.maximum(near.mul_(unused))

    fits, conflicts, comparable = _compared(own, other)
    as_quantity = torch.maximum(fits, _BY_UNIT * comparable * matches.same.maximum(unused))
    link = link.mul_(1 - comparable).maximum(as_quantity)
    link.mul_(1 - own[Fact.SPENT][..., None]).mul_(1 - other[Fact.SPENT][:, None])

    sentence = other[Fact.OPENS].cumsum(1).long()
    rarity = claim.features[:, None, :, Trait.RARITY]
    coverage = weighted_mean(by_sentence(link, sentence).mT, rarity).gather(1, sentence)
    is_off = (other[Fact.NEGATED] - other[Fact.DENIED]).abs()
    agrees = 1 - (own[Fact.NEGATED][..., None] - is_off[:, None]).abs_()
    score = (4 * coverage[:, None] + 2 * matches.density + matches.context).add_(agrees, alpha=0.6)
    # Rounded, so that the earliest of equals wins in any batch.
    place = score.add_(link, alpha=4).mul_(link.ceil()).mul_(64).round_().argmax(2, keepdim=True)

    def at_anchor(values: Tensor) -> Tensor:
        return values.gather(2, place)[..., 0]

    found = at_anchor(link)
    return Anchors(
        place[..., 0],
        found,
        matches.same.sum(2),
        at_anchor(opposite) * (found == BY_OPPOSITE),
        at_anchor(fits) * found.ceil(),
        at_anchor(conflicts) * found.ceil(),
        fits.amax(2),
        (rival * unused).amax(2),
        sentence,
        coverage,
        1 - unused[:, 0],
    )


def _relations(lexicon: Lexicon, claim: Tensor, evidence: Tensor) -> Tensor:
    """(pairs, claim, evidence): the `WordRelation` that is listed, or else that of WordNet."""
    own, other = (rows(lexicon.entries, tokens) for tokens in (claim, evidence))
    listed = _looked_up(lexicon.relations, own, other)
    lemmas, own = rows(lexicon.bare, claim).unique(return_inverse=True)
    tokens, other = evidence.unique(return_inverse=True)
    kin = rows(lexicon.kin, tokens)
    places = torch.searchsorted(lemmas, kin).clamp_(max=len(lemmas) - 1)
    found = rows(lexicon.kin_relations, tokens) * (rows(lemmas, places) == kin)
    table = found.new_zeros(len(lemmas), len(tokens)).scatter_add_(0, places.T, found.T)
    return (listed + (1 - listed.sign()) * _looked_up(table, own, other)).float()


def _looked_up(table: Tensor, own: Tensor, other: Tensor) -> Tensor:
    """(pairs, claim, evidence), from each side's places in a table."""
    return rows(table, own).gather(2, other[:, None].expand(-1, own.shape[1], -1))


def _compared(own: Tensor, other: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """(pairs, claim, evidence): whether two quantities fit, conflict, and have the same unit."""
    pairs, slots = own[Fact.UNIT].nonzero(as_tuple=True)
    unit, low, high = (own[fact][pairs, slots, None] for fact in (Fact.UNIT, Fact.LOW, Fact.HIGH))
    its_unit, its_low, its_high = (other[fact][pairs] for fact in (Fact.UNIT, Fact.LOW, Fact.HIGH))
    comparable = unit == its_unit
    # "Before 1990" leaves 1990 out, but "100" is a fair way to say "over 100".
    touches = (low < high) & ((its_high == low) | (its_low == high))
    conflicts = comparable & (touches | (its_high < low) | (its_low > high))
    fits = comparable & ~conflicts & (((its_low >= low) & (its_high <= high)) | (low == high))
    found = own.new_zeros(3, *own.shape[1:], other.shape[2])
    found[:, pairs, slots] = torch.stack([fits, conflicts, comparable]).float()
    return found[0], found[1], found[2]


def by_sentence(values: Tensor, sentence: Tensor) -> Tensor:
    """(pairs, claim, sentences): the highest of each, from (pairs, claim, evidence)."""
    highest = values.new_zeros(*values.shape[:2], int(sentence.max()) + 1)
    return highest.scatter_reduce_(2, sentence[:, None].expand_as(values), values, "amax")


def weighted_mean(values: Tensor, weights: Tensor) -> Tensor:
    """Over the last axis. It is 0 without any weight."""
    return (values * weights).sum(-1) / weights.sum(-1).clamp(min=0.1)


def ranks_of(facts: Tensor) -> Tensor:
    """(pairs, slots): each token's place, were its sentence plain and active."""
    return torch.arange(facts.shape[2], device=facts.device) + facts[Fact.SHIFT]
