"""A sentence's words, and what the rules find out about each."""

from enum import IntEnum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from factmask.masking.tokens.layers import lemma_of, word_of
from factmask.masking.tokens.words import Shape, shape_of
from factmask.vectors.relations import listed_form
from factmask.vectors.word_forms import stem_of, without_negative_affix


@cache
def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


SUBORDINATORS = word_set(
    "although though while whereas because when if unless despite before after once since"
)
CLAUSE_ENDS = SUBORDINATORS | set(", ; : . ! ? ( ) -- — – and but who which where until".split())
_STARTS = word_set(". ! ? :")
_RATINGS = word_set("true false")  # which fact-checkers write with a capital


class WordForm(NamedTuple):
    text: str  # in lower case
    lemma: str
    shape: Shape | None
    bare: str  # the lemma without any negative affix; `stem` and `listed` are of this
    stem: str
    listed: str  # as `relations.listed_form` gives it
    sign: int  # -1 if it has a negative affix
    is_title: bool  # it may be part of a name


@lru_cache(maxsize=1 << 17)
def word_for(token: str) -> WordForm:
    spelled, lemma = word_of(token), lemma_of(token)
    text, bare = spelled.lower(), without_negative_affix(lemma)
    sign = 1 if bare == lemma else -1
    listed = listed_form(text if sign > 0 else bare, bare)
    shape = "name" if spelled == "May" else shape_of(spelled)
    is_title = (shape == "name" or spelled.istitle()) and text not in _RATINGS
    return WordForm(text, lemma, shape, bare, stem_of(bare), listed, sign, is_title)


class Fact(IntEnum):
    """The columns of `Sentence.facts`. Each is 0 until a rule sets it."""

    OPENS = 0  # the sentence
    OPENS_CLAUSE = auto()
    SPENT = auto()  # a rule has used it up, as "more than" before a number
    NEGATED = auto()
    ECHOES = auto()  # 1 for "Ann" in "but Ann did", and -1 in "but Ann did not"
    TURNED = auto()  # to its opposite, as "tall" in "less tall"
    DENIED = auto()  # as in "it is a myth that"
    DENIES_PREVIOUS = auto()  # sentence
    AFFIRMED = auto()  # as in "the rumour proved true"
    HEDGED = auto()
    REPORTS = auto()  # its sentence reports what someone says
    COMPARES = auto()  # 1 if what comes before it is more or later than what follows, or else -1
    IN_TIME = auto()  # that comparison is of time, and not of degree
    INVERSE = auto()  # the `QuantityKind` of which it means less by more: "older" of dates
    GRADED = auto()  # it is a comparison's pivot or comparative
    SHIFT = auto()  # from its place to the one that it would have in a plain, active sentence
    MARKER = auto()  # the class of the preposition that governs it
    LINKS = auto()  # it may relate what comes before it to what follows; -1 if as a noun
    IS_PRONOUN = auto()
    UNIT = auto()  # of a quantity, whose range is the next two
    LOW = auto()
    HIGH = auto()
    MEASURE = auto()  # the quantity that goes with it; a date is one number
    MEASURED_AS = auto()  # the `QuantityKind` of that


_FACTS = len(Fact)


class Sentence:
    def __init__(self, line: str) -> None:
        self.words = list(map(word_for, line.split(" ")))
        # A name inside a sentence is no cue for any rule: "Never Say Die".
        self.cues = [
            "" if word.is_title and before not in _STARTS else word.text
            for before, word in zip([".", *(w.text for w in self.words)], self.words, strict=False)
        ]
        self._distinct = set(self.cues)
        blank: list[float] = [0] * len(self.words)
        self.facts: list[list[float]] = [blank.copy() for _ in range(_FACTS)]
        self.facts[Fact.OPENS][0] = 1

    def __len__(self) -> int:
        return len(self.cues)

    def cue(self, place: int) -> str:
        return self.cues[place] if 0 <= place < len(self.cues) else ""

    def shape(self, place: int) -> Shape | None:
        return self.words[place].shape if 0 <= place < len(self.cues) else None

    def places_of(self, cues: frozenset[str]) -> list[int]:
        """Of those that no rule has used up."""
        if cues.isdisjoint(self._distinct):
            return []
        spent = self.facts[Fact.SPENT]
        return [n for n, cue in enumerate(self.cues) if cue in cues and not spent[n]]

    def next_of(self, cues: frozenset[str], start: int) -> int:
        """The first place from `start` on that has one, or else the sentence's end."""
        for place, cue in enumerate(self.cues[start:], start):
            if cue in cues:
                return place
        return len(self.cues)

    def start_after(self, cues: frozenset[str], end: int) -> int:
        """The place behind the last one before `end`, or else the sentence's start."""
        return next((n for n in range(end, 0, -1) if self.cues[n - 1] in cues), 0)

    def mark(self, fact: Fact, start: int, end: int, value: float = 1) -> None:
        self.facts[fact][start:end] = [value] * (min(end, len(self.cues)) - start)

    def toggle(self, fact: Fact, start: int, end: int) -> None:
        self.facts[fact][start:end] = [1 - value for value in self.facts[fact][start:end]]
