"""The sentences that synthetic pairs are made from, and those that share words with a claim."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from heapq import nlargest
from itertools import chain
from random import Random

import polars as pl

from factmask.augmentation.ids import foreign, renumbered
from factmask.augmentation.sentences import sentences_of
from factmask.augmentation.synthetic.wording import Tokens
from factmask.masking.tokens.layers import without_lemmas, word_of
from factmask.masking.tokens.words import shape_of

_MOST_SENTENCES = 100_000  # read of a large corpus
_MOST_SHARED = 2  # content words of a claim, in a sentence that decides nothing
_COMMON = 30  # sentences that hold a word
_CONTEXT = 4  # sentences


class SourceCorpus:
    """Its sentences are bare words, which `line` gives the lemma that they have most often."""

    def __init__(self, evidence: pl.Series, claims: pl.Series, random: Random) -> None:
        sentences = sentences_of(evidence.unique(maintain_order=True))
        start = random.randint(0, max(0, len(sentences) - _MOST_SENTENCES))
        sentences = sentences.slice(start, _MOST_SENTENCES)
        bare = sentences.select(without_lemmas(pl.col("sentence")))["sentence"]
        self.sentences = [sentence.split(" ") for sentence in bare]
        self._text_of, self._random = sentences["text"].to_list(), random
        self.usable = [
            number
            for number, tokens in enumerate(self.sentences)
            if 10 <= len(tokens) <= 60 and len(list(filter(shape_of, tokens))) >= 5
        ]
        texts = chain(sentences["sentence"], claims)
        uses = Counter(chain.from_iterable(text.split(" ") for text in texts))
        self._with_lemma = {word_of(token): token for token, _ in reversed(uses.most_common())}
        self._holders = defaultdict(list)  # of each content word
        for number in self.usable:
            for word in dict.fromkeys(filter(shape_of, self.sentences[number])):
                self._holders[word].append(number)

    def line(self, words: Tokens) -> str:
        return " ".join(map(self._with_lemma.get, words, words))

    def written(self, claim: Tokens, sentences: Iterable[Tokens]) -> tuple[str, str] | None:
        """None if either side is blank."""
        evidence = "\n".join(map(self.line, filter(None, sentences)))
        return renumbered(self.line(claim), evidence) if claim and evidence else None

    def beside(self, number: int, step: int) -> Tokens:
        """The sentence that many places on in the same text, if there is one."""
        other = number + step
        exists = 0 <= other < len(self._text_of) and self._text_of[other] == self._text_of[number]
        return self.sentences[other] if exists else []

    def other_sentence(self, claim: Sequence[str] = ()) -> Tokens:
        """It may well share a common word with the claim, as any long text does."""
        word = self._random.choice([*claim, ""])
        holders = self._holders.get(word, []) if shape_of(word) == "word" else []
        number = self._random.choice(holders if len(holders) > _COMMON else self.usable)
        return list(map(foreign, self.sentences[number]))

    def on_topic(self, claim: Tokens, count: int) -> list[Tokens]:
        """Up to that many sentences that share words with the claim, but too few to bear it out.
        The best of several shares more by chance than one alone does."""
        words = dict.fromkeys(filter(shape_of, claim))
        most = min(_MOST_SHARED + len(words) * count / 8, len(words) - 2)
        shared = self._sharing(words, 4)
        best = nlargest(count, (n for n in shared if shared[n] <= most), key=shared.__getitem__)
        return [self.sentences[number] for number in best]

    def around(self, number: int, claim: Tokens) -> list[Tokens]:
        """Sentences on the topic of a claim that share at most half as many words with it as its
        own sentence does."""
        words = dict.fromkeys(filter(shape_of, claim))
        shared = self._sharing(words, 2)
        most = len(words.keys() & self.sentences[number]) / 2
        best = nlargest(_CONTEXT, (n for n in shared if shared[n] <= most), key=shared.__getitem__)
        return [self.sentences[number] for number in best]

    def _sharing(self, words: dict[str, None], draws: int) -> dict[int, int]:
        """Some sentences for each word, and how many of the words each has."""
        holders = [found for word in words if len(found := self._holders.get(word, [])) > 1]
        drawn = (number for found in holders for number in self._random.choices(found, k=draws))
        return {number: len(words.keys() & self.sentences[number]) for number in drawn}
