"""What decided a verdict, by leaving out one sentence or word at a time. It suits any model."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from factmask.annotation.sentence_ends import SENTENCE_END

Texts = tuple[str, list[str]]  # a claim, and the parts of its evidence
Ask = Callable[[Iterable[Texts]], npt.NDArray[np.float32]]  # to (pairs, labels): probabilities

_WORD = re.compile(r"\w+(?:['’]\w+)*")
_MOST_SENTENCES, _MOST_WORDS, _WORDS_SHOWN = 10, 60, 3
_LEAST_LOSS = 1e-5  # less is rounding


class Explanation(NamedTuple):
    sentence: str  # empty if the verdict rests on none
    words: list[str]  # of the claim and that sentence, in lower case, the weightiest first


def explanations(ask: Ask, pairs: Sequence[Texts]) -> list[Explanation]:
    whole = ask(pairs)

    def weightiest(
        candidates: list[list[str]], without: Callable[[Texts, str], Texts], count: int
    ) -> list[list[str]]:
        """For each pair, the candidates without which its verdict loses most probability."""
        each = zip(pairs, candidates, strict=True)
        answers = iter(ask(without(pair, item) for pair, items in each for item in items))
        found = []
        for before, items in zip(whole, candidates, strict=True):
            verdict = before.argmax()
            losses = [before[verdict] - after[verdict] for after in islice(answers, len(items))]
            order = np.argsort(np.negative(losses), kind="stable")[:count]
            found.append([items[n] for n in order if losses[n] > _LEAST_LOSS])
        return found

    sentences = list(map("".join, weightiest(list(map(_nearest, pairs)), without_sentence, 1)))
    candidates = [
        words_of(f"{claim} {sentence}")[:_MOST_WORDS] if words_of(claim) else []
        for (claim, _), sentence in zip(pairs, sentences, strict=True)
    ]
    words = weightiest(candidates, lambda pair, word: without_words(pair, [word]), _WORDS_SHOWN)
    return list(map(Explanation, sentences, words))


def sentences_of(parts: Iterable[str]) -> list[str]:
    """Distinct."""
    found = (sentence.strip() for part in parts for sentence in SENTENCE_END.split(part))
    return list(dict.fromkeys(filter(None, found)))


def words_of(text: str) -> list[str]:
    """Distinct, and in lower case."""
    return list(dict.fromkeys(map(str.lower, _WORD.findall(text))))


def without_sentence(pair: Texts, sentence: str) -> Texts:
    def rest(part: str) -> str:
        return " ".join(s for s in SENTENCE_END.split(part) if s.strip() != sentence)

    return pair[0], [rest(part) if sentence in part else part for part in pair[1]]


def without_words(pair: Texts, words: Collection[str]) -> Texts:
    def rest(text: str) -> str:
        kept = _WORD.sub(lambda word: word[0] * (word[0].lower() not in words), text)
        return text if kept == text else re.sub(" +", " ", kept).strip()

    return rest(pair[0]), list(map(rest, pair[1]))


def _nearest(pair: Texts) -> list[str]:
    """The sentences that share most of the claim's words, the long ones counting more."""
    claimed = set(words_of(pair[0]))

    def shared(sentence: str) -> int:
        return sum(map(len, claimed.intersection(words_of(sentence))))

    nearest = sorted(sentences_of(pair[1]), key=shared, reverse=True)
    return nearest[:_MOST_SENTENCES] if claimed else []
