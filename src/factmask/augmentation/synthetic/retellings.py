"""Long claims that retell a sentence, with more or less of its context as their evidence.

A real claim also names what its evidence takes for granted, and a long text on its topic shares
many words with it by chance. So the share of words that bears a claim out grows with the evidence.
"""

from itertools import chain
from random import Random

from factmask.augmentation.synthetic.corpus import SourceCorpus
from factmask.augmentation.synthetic.edits import Editor, is_negated
from factmask.augmentation.synthetic.wording import Tokens
from factmask.masking.tokens.words import shape_of

# As `pairs.KINDS`: a stance, a weight and an edit.
RETOLD_KINDS = {
    "unchanged": ("agree", 50, None),
    "both negated": ("agree", 2, "negation"),
    "word reversed": ("disagree", 22, "opposite"),
    "claim negated": ("disagree", 14, "negation"),
    "evidence negated": ("disagree", 5, "negation"),
    "evidence hedged": ("discuss", 7, "hedge"),
    "only context": ("NOT ENOUGH INFO", 44, None),
}
_SHORTEST = 7  # tokens of a claim
_CONTEXT_SIZES = (0, 0, 0, 1, 3, 3, 3)  # sentences beside the one that decides
_MOST_BORROWED = 4  # words that a claim takes from the context


class Reteller:
    def __init__(self, corpus: SourceCorpus, editor: Editor, random: Random, renames: bool) -> None:
        self._corpus, self._edit, self._random, self._renames = corpus, editor, random, renames

    def make(self, kind: str) -> tuple[str, str] | None:
        """A claim and its evidence, or None where the drawn sentence does not lend itself."""
        corpus, edit, random = self._corpus, self._edit, self._random
        number = random.choice(corpus.usable)
        sentence, size = corpus.sentences[number], random.choice(_CONTEXT_SIZES)
        claim = edit.retold(sentence, self._renames, random.uniform(0.1, 0.6 if size > 1 else 1))
        if kind == "word reversed":
            claim = edit.reversed(claim, sentence) or []
        loses_negation = is_negated(sentence) != is_negated(claim)
        if len(claim) < _SHORTEST or (loses_negation and edit.chance(0.7)):
            return None
        context = corpus.around(number, claim)
        random.shuffle(context)
        claim = self._with_words_of(context, claim)
        is_neutral = kind == "only context"
        if kind in ("claim negated", "both negated") or (is_neutral and edit.chance(0.15)):
            claim = edit.negated(claim)
        if kind in ("evidence negated", "both negated"):
            sentence = edit.negated(sentence)
        if kind == "evidence hedged":
            sentence = edit.hedged(sentence)
        evidence = context[: size + 1] if is_neutral else [sentence, *context[:size]]
        random.shuffle(evidence)
        return corpus.written(claim, evidence)

    def _with_words_of(self, context: list[Tokens], claim: Tokens) -> Tokens:
        words = [word for word in chain(*context) if shape_of(word) in ("word", "name")]
        claim, count = claim.copy(), self._random.randint(0, _MOST_BORROWED) if words else 0
        for word in self._random.choices(words, k=count):
            if word not in claim:
                claim.insert(self._random.randrange(len(claim)), word)
        return claim
