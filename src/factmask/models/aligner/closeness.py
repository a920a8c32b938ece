"""How much of a claim the evidence says in any words, as features. Nothing is learnt."""

from torch import Tensor

from factmask.models.aligner.alignment import Alignment
from factmask.models.aligner.anchors import by_sentence, weighted_mean
from factmask.models.aligner.grammar.sentence import Fact
from factmask.models.aligner.matching import rows
from factmask.models.aligner.sequences import Lexicon, Trait


def closeness_of(lexicon: Lexicon, aligned: Alignment) -> dict[str, Tensor]:
    """Each is (pairs). A token is as near as its link, or as the nearest vector."""
    matches, anchors, rarity = aligned.matches, aligned.anchors, aligned.rarity
    its_rarity = matches.evidence.features[..., Trait.RARITY]
    in_sentence = by_sentence(matches.similarity, anchors.sentence)
    shares = weighted_mean(in_sentence.mT, rarity[:, None])
    # Rounded, so that the earliest of equals wins in any batch.
    in_nearest = anchors.sentence == shares.mul(1024).round().argmax(1, keepdim=True)
    near = in_sentence.amax(2).maximum(anchors.link)
    is_word = aligned.content * (1 - aligned.is_name)
    is_late = aligned.content.cumsum(1) > aligned.content.sum(1, keepdim=True) / 2
    trend = (rows(lexicon.trends, matches.claim.tokens) * aligned.content).sum(1).sign()
    its_trends = rows(lexicon.trends, matches.evidence.tokens) * (1 - aligned.other[Fact.SPENT])
    along = trend[:, None] * its_trends * matches.density[:, 0]
    return {
        "nearest sentence": shares.amax(1),
        "near": weighted_mean(near, rarity),
        "words near": weighted_mean(near, rarity * is_word),
        "end near": weighted_mean(near, rarity * is_late),
        "start near": weighted_mean(near, rarity * ~is_late),
        "farthest": ((1 - near) * rarity).amax(1),
        "loosest link": ((1 - anchors.link) * aligned.anchored * is_word).amax(1),
        "sentence near": weighted_mean(matches.similarity.amax(1), in_nearest * its_rarity),
        "phrases": weighted_mean((matches.same * matches.context).amax(2), rarity) / 2,
        "density": matches.density.amax(2)[:, 0],
        "evidence length": its_rarity.sum(1).log1p() / 3,
        "has trend": trend.abs(),
        "same trend": along.relu().amax(1),
        "opposite trend": (-along).relu().amax(1),
    }
