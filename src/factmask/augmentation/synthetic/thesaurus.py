"""The common content words of a corpus, and those that resemble each."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import torch

from factmask.hardware import linear
from factmask.masking.shared.tags import TAG_MARK
from factmask.masking.tokens.words import Shape, shape_of
from factmask.vectors.embedding import embed
from factmask.vectors.opposites import poles
from factmask.vectors.store import Vectors

_WORDS_PER_SHAPE = 6_000
_NEIGHBOURS = 60


class Thesaurus:
    def __init__(self, tokens: Iterable[str], vectors: Vectors) -> None:
        ranked = [token for token, _ in Counter(tokens).most_common() if TAG_MARK not in token]
        self.common: dict[Shape, list[str]] = {
            shape: [token for token in ranked if shape_of(token) == shape][:_WORDS_PER_SHAPE]
            for shape in ("number", "name", "word")
        }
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
        of_pole = defaultdict(list)
        for word in self.common["word"]:
            of_pole[poles().get(word)].append(word)
        self.opposite: dict[str, list[str]] = {}
        for word in self.common["word"]:
            if pole := poles().get(word):
                self.similar[word], self.opposite[word] = of_pole[pole], of_pole[-pole]
