"""The common content words of a corpus, and those that resemble each."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from random import Random

import torch

from factmask.hardware import linear
from factmask.masking.shared.tags import TAG_MARK
from factmask.masking.tokens.words import Shape, shape_of
from factmask.vectors.embedding import embed
from factmask.vectors.kin import kin_of
from factmask.vectors.relations import WordRelation, related
from factmask.vectors.store import Vectors

_WORDS_PER_SHAPE = 6_000
_NEIGHBOURS = 60
_SYNONYMS = 6  # a word's nearest neighbours pass for its synonyms


class Thesaurus:
    def __init__(self, tokens: Iterable[str], vectors: Vectors) -> None:
        ranked = [token for token, _ in Counter(tokens).most_common() if TAG_MARK not in token]
        self.common: dict[Shape, list[str]] = {
            shape: [token for token in ranked if shape_of(token) == shape][:_WORDS_PER_SHAPE]
            for shape in ("number", "name", "word")
        }
        self.synonyms = cache(self._synonyms)
        self.similar: dict[str, list[str]] = {}  # of one shape, the nearest first
        for words in filter(None, self.common.values()):
            lower = [word.lower() for word in words]
            unit = torch.nn.functional.normalize(torch.from_numpy(embed(lower, vectors, seed=0)))
            count = min(_NEIGHBOURS, len(words))
            with torch.inference_mode():
                parts = [linear(part, unit).topk(count).indices for part in unit.split(512)]
            nearest = torch.cat(parts).tolist()
            for word, own, others in zip(words, lower, nearest, strict=True):
                self.similar[word] = [words[n] for n in others if lower[n] != own]

    def _synonyms(self, word: str) -> list[str]:
        """The listed ones and WordNet's, or else its nearest neighbours that may not differ."""
        differing = related(word, WordRelation.RIVAL) + self.opposites(word)
        nearest = [
            other for other in self.similar.get(word, [])[:_SYNONYMS] if other not in differing
        ]
        return related(word, WordRelation.SAME) + self._kin(word, WordRelation.SAME) or nearest

    def implied(self, word: str) -> list[str]:
        """Such as "instrument" for "violin"."""
        return self._kin(word, WordRelation.IMPLIED)

    def _kin(self, word: str, relation: WordRelation) -> list[str]:
        """Those that the corpus has. A word may have a regular ending."""
        kin = kin_of(word) or kin_of(word[:-1] if word.endswith(("s", "ed")) else "")
        return [other for other in kin if kin[other] == relation and other in self.similar]

    def opposites(self, word: str) -> list[str]:
        return related(word, WordRelation.OPPOSITE)

    def rival(self, word: str, random: Random) -> str | None:
        """Another of its kind: a city for a city."""
        shape = shape_of(word) or "word"
        alike = self.similar.get(word, [])[_SYNONYMS if shape == "word" else 0 :]
        alike = related(word, WordRelation.RIVAL) or self.opposites(word) or alike
        rivals = alike if alike and random.random() < 0.8 else self.common[shape]
        rival = random.choice(rivals or [word])
        fitting = self.synonyms(word) + self.implied(word) if shape == "word" else []
        return None if rival == word or rival in fitting else rival
