"""The words that fill the frames: a corpus's own, and those of the list of relations."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from random import Random

from factmask.augmentation.synthetic.thesaurus import Thesaurus
from factmask.augmentation.synthetic.wording import Tokens
from factmask.masking.tokens.layers import lemma_of, word_of
from factmask.masking.tokens.words import shape_of
from factmask.vectors.relations import sections, words_under
from factmask.vectors.word_forms import inflected, plural

_WORDS_PER_CLASS = 2_500
_LISTED_SHARE = 0.4
_PREPOSITIONS = frozenset("in at on during for near with across".split())


class WordStock:
    """Word classes are guessed from endings and neighbours. Words are in their base form."""

    def __init__(self, sentences: Iterable[Tokens], thesaurus: Thesaurus, random: Random) -> None:
        """The tokens of the sentences have their lemmas."""
        found: dict[str, Counter[str]] = {name: Counter() for name in ("verb", "noun", "adjective")}
        pasts: Counter[str] = Counter()
        self._adjuncts: list[Tokens] = [["in", "the", "end"]]
        for tokens in sentences:
            shapes = [shape_of(word_of(token)) for token in tokens]
            for place, (before, token) in enumerate(pairwise(tokens[:-1]), 1):
                if before in _PREPOSITIONS and (length := _phrase_length(tokens, shapes, place)):
                    self._adjuncts.append(tokens[place - 1 : place + length])
                if shapes[place] != "word":
                    continue
                word, lemma = word_of(token), lemma_of(token)
                if before in ("a", "an", "the"):
                    found["adjective" if shapes[place + 1] else "noun"][lemma] += 1
                elif word != lemma and not word.endswith(("s", "ing", "er", "est")):
                    found["verb"][lemma] += 1
                    pasts[token] += 1
        self._own = {
            name: [word for word, _ in counts.most_common(_WORDS_PER_CLASS)]
            for name, counts in found.items()
        }
        self._listed = {
            "verb": sorted(words_under("opposite verbs") | words_under("same verbs")),
            "noun": sorted(words_under("same") | words_under("rivals")),
            "adjective": sorted(words_under("scales") | words_under("opposites")),
        }
        self._pasts = {lemma_of(token): token for token, _ in reversed(pasts.most_common())}
        self._thesaurus, self._random = thesaurus, random

    def word(self, kind: str) -> str:
        is_listed = self._random.random() < _LISTED_SHARE or not self._own[kind]
        return self._random.choice((self._listed if is_listed else self._own)[kind])

    def opposites(self, section: str) -> tuple[str, str]:
        """One word from each side of a line, in its order."""
        first, second = self._random.choice(sections()[section])
        return self._random.choice(first), self._random.choice(second)

    def name(self, length: int) -> Tokens:
        return self._random.choices(self._thesaurus.common["name"] or [self.word("noun")], k=length)

    def thing(self) -> Tokens:
        noun, draw = self.word("noun"), self._random.random()
        if draw < 0.25:
            return [noun if draw < 0.1 else plural(noun)]
        modifier = [self.word("adjective")] if draw > 0.8 else []
        return [self._random.choice(["the", "the", "a"]), *modifier, noun]

    def adjunct(self) -> Tokens:
        """Such as "in the spring"."""
        return self._random.choice(self._adjuncts)

    def past(self, verb: str) -> str:
        return self._pasts.get(verb) or inflected(verb, "ed")


def _phrase_length(tokens: Tokens, shapes: Sequence[str | None], start: int) -> int:
    """Of a short noun phrase that ends its clause, or else 0."""
    end = first = start + (tokens[start] in ("the", "a"))
    while end < len(tokens) and shapes[end]:
        end += 1
    return end - start if 0 < end - first <= 3 and tokens[end : end + 1] in (["."], [","]) else 0
