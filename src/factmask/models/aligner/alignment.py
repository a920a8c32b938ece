"""A batch of pairs with their anchors, and which tokens of each side count."""

from torch import Tensor
from torch.nn.functional import pad

from factmask.models.aligner.anchors import anchors_of
from factmask.models.aligner.grammar.sentence import Fact
from factmask.models.aligner.matching import Matches
from factmask.models.aligner.sequences import Lexicon, Trait

_NEARLY_THE_BEST = 0.75  # of the best sentence's coverage


class Alignment:
    def __init__(self, lexicon: Lexicon, matches: Matches, own: Tensor, other: Tensor) -> None:
        """`own` and `other` are (facts, pairs, slots): of the claim, and of the evidence."""
        claim, evidence = matches.claim, matches.evidence
        self.matches, self.own, self.other = matches, own, other
        self.anchors = anchors = anchors_of(lexicon, matches, own, other)
        self.best = anchors.coverage.amax(1)  # (pairs): the most of the claim in one sentence

        # These are (pairs, evidence slots).
        is_near = anchors.coverage >= _NEARLY_THE_BEST * self.best[:, None]
        self.in_focus = is_near * evidence.present[..., 0]
        self.clause = anchors.sentence + other[Fact.OPENS_CLAUSE].cumsum(1)
        self.denied = _denied(other, anchors.sentence)
        is_content = evidence.features[..., Trait.CONTENT] * (1 - other[Fact.SPENT])
        self.strangers = self.in_focus * is_content * (1 - anchors.is_used)  # the claim lacks them
        self.other_names = self.strangers * evidence.features[..., Trait.NAME]

        # And these are (pairs, claim slots). `there` has the facts of each token's anchor.
        self.there = other.gather(2, anchors.place.expand(len(other), -1, -1))
        self.is_name = claim.features[..., Trait.NAME]
        is_content = claim.features[..., Trait.CONTENT].maximum(own[Fact.UNIT].sign())
        self.content = is_content * (1 - own[Fact.SPENT])
        self.rarity = claim.features[..., Trait.RARITY] * self.content
        self.anchored = anchors.link.ceil()
        self.focused = self.in_focus.gather(1, anchors.place) * self.anchored
        self.held = self.focused * self.content
        self.missing = self.content * (1 - self.anchored)
        self.main_clause = self._main_clause()  # (pairs, evidence slots)

    def _main_clause(self) -> Tensor:
        """The one that has most anchors of the claim's predicate."""
        is_predicate = (1 - self.is_name) * (self.content.cumsum(1) > 1)
        clause = self.clause.gather(1, self.anchors.place)
        votes = (self.held * is_predicate)[:, None]
        support = ((clause[..., None] == clause[:, None]) * votes).sum(2) * is_predicate
        # Among equals the first wins, which is often the verb.
        support = (support + 1 - self.is_name / 2) * self.held
        return (self.clause == clause.gather(1, support.argmax(1, keepdim=True))).float()


def _denied(facts: Tensor, sentence: Tensor) -> Tensor:
    """(pairs, slots): by the token's own sentence, or by the next."""
    denies = facts.new_zeros(len(sentence), int(sentence.max()) + 1)
    denies.scatter_reduce_(1, sentence, facts[Fact.DENIES_PREVIOUS], "amax")
    by_next = pad(denies[:, 1:], (0, 1)).gather(1, sentence) * facts[Fact.REPORTS]
    return facts[Fact.DENIED].maximum(by_next)
