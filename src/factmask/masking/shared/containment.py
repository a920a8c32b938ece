"""Finding the names that contain a name or are contained in it, without comparing all to all."""

from itertools import combinations

_MOST_WORDS_TO_COMBINE = 5


class Names:
    """Sets of words, each under a number."""

    def __init__(self) -> None:
        self._with_word: dict[str, set[int]] = {}
        self._by_words: dict[frozenset[str], list[int]] = {}
        self._by_rarest_word: dict[str, list[tuple[int, frozenset[str]]]] = {}

    def add(self, number: int, words: frozenset[str]) -> None:
        rarest, fewest = "", number + 2
        for word in words:
            numbers = self._with_word.setdefault(word, set())
            numbers.add(number)
            if len(numbers) < fewest:
                rarest, fewest = word, len(numbers)
        self._by_words.setdefault(words, []).append(number)
        self._by_rarest_word.setdefault(rarest, []).append((number, words))

    def related(self, words: frozenset[str]) -> list[int]:
        """The numbers of the supersets and subsets of `words`, in order."""
        if self._with_word.keys().isdisjoint(words):
            return []
        holders = sorted((self._with_word.get(word, set()) for word in words), key=len)
        return sorted(set.intersection(*holders).union(self._subsets(words)))

    def _subsets(self, words: frozenset[str]) -> list[int]:
        """Some equal sets may be left out."""
        if len(words) <= _MOST_WORDS_TO_COMBINE:
            parts = (part for size in range(1, len(words)) for part in combinations(words, size))
            return [n for part in parts for n in self._by_words.get(frozenset(part), ())]
        candidates = (entry for word in words for entry in self._by_rarest_word.get(word, ()))
        return [number for number, other in candidates if other <= words]
