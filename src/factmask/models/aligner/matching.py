"""How each token of a pair matches the other side. Nothing here is learnt."""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import max_pool1d, pad

from factmask.models.aligner.sequences import Lexicon, Trait

FEATURES = len(Trait) + 14

_LEMMA_SIMILARITY = 0.9
_WINDOW = 11  # tokens of evidence


class MatchedText(NamedTuple):
    tokens: Tensor  # (pairs, slots)
    present: Tensor  # (pairs, slots, 1): 0 for padding
    features: Tensor  # (pairs, slots, FEATURES)


class Matches(NamedTuple):
    claim: MatchedText
    evidence: MatchedText
    same: Tensor  # (pairs, claim, evidence): 1 for the same word or lemma
    similarity: Tensor  # (pairs, claim, evidence): of the two words
    context: Tensor  # (pairs, claim, evidence): how many of their neighbours match
    density: Tensor  # (pairs, 1, evidence): the share of the claim that is found around a token


def rows(column: Tensor, tokens: Tensor) -> Tensor:
    """(pairs, slots, ...): each token's row."""
    return column.index_select(0, tokens.flatten()).view(*tokens.shape, *column.shape[1:])


def alike(first: Tensor, second: Tensor) -> Tensor:
    """(pairs, slots of the first, slots of the second): 1 where the two are equal."""
    return flags(torch.eq, first.float()[..., None], second.float()[:, None])


def flags(compare: Callable[..., Tensor], first: Tensor, second: Tensor | int) -> Tensor:
    """A comparison of floats as floats, which is many times faster than as booleans."""
    return compare(first, second, out=first.new_empty(0))


def equal_keys(keys: Tensor, claim: Tensor, evidence: Tensor, sign: int = 1) -> Tensor:
    """Key 0 equals nothing."""
    own = sign * rows(keys, claim)
    own.masked_fill_(own == 0, torch.inf)
    return alike(own, rows(keys, evidence))


def match(lexicon: Lexicon, claim: Tensor, evidence: Tensor) -> Matches:
    """Both sides are (pairs, slots): rows of the lexicon. Padding matches nothing."""
    in_claim, in_evidence = (claim > 0).float()[..., None], (evidence > 0).float()[..., None]
    claim_traits, evidence_traits = rows(lexicon.traits, claim), rows(lexicon.traits, evidence)

    def equal(keys: Tensor, sign: int = 1) -> Tensor:
        return equal_keys(keys, claim, evidence, sign)

    exact = equal(lexicon.words)
    same = torch.maximum(exact, equal(lexicon.lemmas))  # one spelling can have several lemmas
    cosine = (rows(lexicon.vectors, claim) @ rows(lexicon.vectors, evidence).mT).float().relu_()
    similarity = torch.maximum(cosine, _LEMMA_SIMILARITY * same)
    two_before, before, after, two_after = _diagonal_neighbours(same)
    context = (two_before + two_after).mul_(0.5).add_(before).add_(after)
    rarity = claim_traits[..., :1]
    nearby = max_pool1d(same, _WINDOW, stride=1, padding=_WINDOW // 2).mul_(rarity)
    density = nearby.sum(1, keepdim=True) / rarity.sum(1, keepdim=True).clamp(min=0.1)
    density *= in_evidence.mT
    in_same_place = (1 - same).mul_(context).mul_(in_claim / 3).mul_(in_evidence.mT)
    shared = [exact, similarity, same * before, same * after, in_same_place]
    shared += [equal(lexicon.poles), equal(lexicon.poles, -1) * (density + 0.5)]
    found = (same.amax(2, keepdim=True) * rarity).sum(1).log1p()

    def features(axis: int, traits: Tensor, own: list[Tensor], rivals: Tensor) -> Tensor:
        best = [values.amax(axis) for values in (*shared, rivals, rivals * context)]
        count = same.sum(axis)
        columns = [*best, count.clamp(max=1), count.log1p() / 2, found.expand_as(count), *own]
        return torch.cat([traits, torch.stack(columns, 2)], 2)

    # A rival is a similar word that the token's own side lacks: "Rome" where the claim has "Paris".
    claim_rivals, evidence_rivals = (cosine * (1 - same.amax(n, keepdim=True)) for n in (1, 2))
    of_claim = [(same * density).amax(2), (claim_rivals * density).amax(2)]
    of_evidence = [density[:, 0], density[:, 0] / density.amax(2).clamp(min=0.01)]
    return Matches(
        MatchedText(claim, in_claim, features(2, claim_traits, of_claim, claim_rivals)),
        MatchedText(
            evidence, in_evidence, features(1, evidence_traits, of_evidence, evidence_rivals)
        ),
        same,
        similarity,
        context,
        density,
    )


def _diagonal_neighbours(values: Tensor) -> list[Tensor]:
    """Each place's value at two steps and one step earlier in both texts, and as much later."""
    padded, (_, height, width) = pad(values, (2, 2, 2, 2)), values.shape
    return [padded[:, n : n + height, n : n + width] for n in (0, 1, 3, 4)]
