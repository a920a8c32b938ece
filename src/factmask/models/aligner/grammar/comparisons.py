"""Which way a comparison or an order in time points."""

from factmask.models.aligner.grammar.sentence import Fact, Sentence
from factmask.vectors.relations import directions, words_under

_DEGREES = {"more": 1, "most": 1, "less": -1, "least": -1}
_DEGREE_WORDS = frozenset(_DEGREES)
_THAN = frozenset({"than"})
_IN_TIME = frozenset("before after prior ahead following preceded predates followed".split())
_SEQUELS = frozenset("later afterwards afterward subsequently previously earlier".split())
_OF_AGE = frozenset({"old", "young", "new", "recent"})
_REACH = 8  # tokens from a comparative to its "than"


def read_comparisons(sentence: Sentence) -> None:
    for place in sentence.places_of(_DEGREE_WORDS):
        if sentence.shape(place + 1) and sentence.words[place + 1].listed in words_under("scales"):
            sentence.mark(Fact.SPENT, place, place + 1)
            sentence.mark(Fact.TURNED, place + 1, place + 2, _DEGREES[sentence.cues[place]] < 0)
    for place in sentence.places_of(_THAN):
        if (head := _comparative_before(sentence, place)) is not None:
            word = sentence.words[head]
            sign = directions()[word.listed] * word.sign
            sign *= -1 if sentence.facts[Fact.TURNED][head] else 1
            sentence.facts[Fact.COMPARES][place] = sign
            sentence.facts[Fact.TURNED][place] = sign < 0
            sentence.facts[Fact.BY_AGE][place] = word.listed in _OF_AGE
    for place in sentence.places_of(_IN_TIME):
        sentence.facts[Fact.COMPARES][place] = directions().get(sentence.words[place].listed, 0)
    for place in sentence.places_of(_SEQUELS):  # "she sang and later danced" has "before" in it
        sentence.facts[Fact.TURNED][place] = "than" not in sentence.cues[place : place + _REACH]


def _comparative_before(sentence: Sentence, than: int) -> int | None:
    for place in range(than - 1, max(-1, than - 1 - _REACH), -1):
        word = sentence.words[place]
        has_degree = word.text in _DEGREES or sentence.cue(place - 1) in _DEGREES
        is_comparative = has_degree or word.text.endswith(("er", "worse"))
        if is_comparative and word.listed in directions():
            return place
    return None
