"""Which way a comparison or an order in time points. It hangs on one token, its pivot."""

from factmask.masking.shared.word_lists import AUXILIARIES, NEGATIONS
from factmask.models.aligner.grammar.sentence import CLAUSE_ENDS, Fact, Sentence, word_set
from factmask.models.aligner.grammar.units import QuantityKind
from factmask.vectors.relations import directions, words_under

_DEGREES = {"more": 1, "most": 1, "less": -1, "least": -1}
_INVERSE = {
    **dict.fromkeys(word_set("old young new recent"), QuantityKind.DATE),
    **dict.fromkeys(word_set("fast quick slow"), QuantityKind.DURATION),
}
_OF_TIME = words_under("later and earlier") | {"early", "late", "soon"}
_REACH = 8  # tokens from a comparative to its pivot

# What comes before these is later (1) or earlier (-1) than what follows them.
_IN_TIME = {
    **dict.fromkeys(word_set("after behind follow succeed postdate wake once having"), 1),
    **dict.fromkeys(word_set("before prior ahead precede predate until time leading"), -1),
}
# These stand in the later (-1) or the earlier (1) of two clauses.
_SEQUELS = {
    **dict.fromkeys(word_set("then later afterwards afterward subsequently thereafter"), -1),
    **dict.fromkeys(word_set("next last"), -1),
    **dict.fromkeys(word_set("earlier previously beforehand"), 1),
}
_ALSO_ADJECTIVES = word_set("next last")
_IN_DEGREE = {
    **dict.fromkeys(
        word_set(
            "above exceed surpass beat overtake outsell outsold outnumber outperform outscore "
            "outweigh outrank outlast outlive outrun outran outpace outspend outearn outstrip dwarf"
        ),
        1,
    ),
    **dict.fromkeys(word_set("below trail lag"), -1),
}
_AFTER_COMPARATIVE = word_set("than as compared")
_PREFERRING, _AFTER_PREFERRING = word_set("prefer prefers preferred"), word_set("to over")
_NOBODY = word_set("no nobody nothing none")
_MULTIPLIERS = word_set("twice times double")
_LESSENING = word_set("not n't n’t never half")
_PIVOTS = _AFTER_COMPARATIVE | {*_IN_TIME, *_SEQUELS, *_IN_DEGREE}
_DEGREE_WORDS = frozenset(_DEGREES)


def read_comparisons(sentence: Sentence) -> None:
    for place in sentence.places_of(_DEGREE_WORDS):
        if sentence.shape(place + 1) and sentence.words[place + 1].listed in words_under("scales"):
            sentence.mark(Fact.SPENT, place, place + 1)
            sentence.mark(Fact.TURNED, place + 1, place + 2, _DEGREES[sentence.cues[place]] < 0)
    graded = directions()
    for place, word in enumerate(sentence.words):
        cue = word.lemma if word.lemma in _PIVOTS and word.text not in _PIVOTS else word.text
        if cue in _PIVOTS and sentence.cues[place] and not sentence.facts[Fact.SPENT][place]:
            _read_pivot(sentence, place, cue)
        elif word.listed in graded and _is_superlative(sentence, place):
            _read_comparative(sentence, place, place)
    for place in sentence.places_of(_PREFERRING):  # "prefers tea to coffee"
        if (pivot := sentence.next_of(_AFTER_PREFERRING, place + 2)) < len(sentence):
            sentence.facts[Fact.COMPARES][pivot] = sentence.facts[Fact.GRADED][pivot] = 1


def _read_pivot(sentence: Sentence, place: int, cue: str) -> None:
    facts = sentence.facts
    if cue in _AFTER_COMPARATIVE:
        if (head := _comparative_of(sentence, place)) is not None:
            _read_comparative(sentence, head, place)
        return
    if cue in _IN_DEGREE:
        sign = _IN_DEGREE[cue]
    elif sign := _order_in_time(sentence, place, cue):
        facts[Fact.IN_TIME][place] = 1
    else:
        return
    facts[Fact.COMPARES][place], facts[Fact.GRADED][place] = sign, 1


def _read_comparative(sentence: Sentence, head: int, pivot: int) -> None:
    facts, word = sentence.facts, sentence.words[head]
    sign = directions().get(word.listed, 1) * word.sign * (1 - 2 * facts[Fact.TURNED][head])
    start = sentence.start_after(CLAUSE_ENDS, head)
    if start < head - 1 and sentence.cues[start] in _NOBODY:  # "nobody is taller than Ann"
        sentence.mark(Fact.SPENT, start, start + 1)
        sign = -sign
    facts[Fact.COMPARES][pivot] = sign
    facts[Fact.IN_TIME][pivot] = word.listed in _OF_TIME
    facts[Fact.INVERSE][pivot] = _INVERSE.get(word.listed, 0)
    facts[Fact.GRADED][head] = facts[Fact.GRADED][pivot] = 1


def _is_superlative(sentence: Sentence, place: int) -> bool:
    """Of the subject, as in "Ann is the tallest player"."""
    word, before = sentence.words[place], sentence.cue(place - 1)
    is_graded = word.text.endswith(("best", "worst")) or before in ("most", "least")
    if not is_graded and not (word.text.endswith("est") and word.text != word.listed):
        return False
    has_subject = not AUXILIARIES.isdisjoint(sentence.cues[max(1, place - 4) : place])
    return has_subject and "than" not in sentence.cues


def _order_in_time(sentence: Sentence, place: int, cue: str) -> int:
    if cue in _SEQUELS:
        if "than" in sentence.cues[place : place + _REACH]:
            return 0
        is_adverb = sentence.shape(place - 1) and sentence.cue(place + 1) in ("", ".", ",")
        if cue in _ALSO_ADJECTIVES and not is_adverb:
            return 0
        start = sentence.start_after(CLAUSE_ENDS, place)
        sentence.facts[Fact.SHIFT][place] = start - place - 0.5
        return _SEQUELS[cue]
    if cue == "until" and not NEGATIONS.isdisjoint(sentence.cues[:place]):
        return 1
    is_pivot = {
        "once": place == 0,
        "having": place == 0,
        "wake": sentence.cue(place - 1) == "the",
        "time": sentence.cue(place - 2) == "by",
        "leading": sentence.cue(place + 1) == "up",
    }
    return _IN_TIME[cue] * is_pivot.get(cue, True)


def _uneven_likeness(sentence: Sentence, pivot: int) -> int | None:
    """The adjective of "twice as tall as" or "not as tall as", which is read as "less tall"."""
    cues = sentence.cues
    first = next((n for n in range(max(0, pivot - 4), pivot - 1) if cues[n] in ("as", "so")), 0)
    for place in range(first - 1, sentence.start_after(CLAUSE_ENDS, first) - 1, -1):
        if cues[place] in _MULTIPLIERS:
            return first + 1
        if cues[place] in _LESSENING:
            sentence.mark(Fact.SPENT, place, place + 1)
            sentence.mark(Fact.TURNED, first + 1, first + 2)
            return first + 1
    return None


def _comparative_of(sentence: Sentence, pivot: int) -> int | None:
    places = range(pivot - 1, max(-1, pivot - 1 - _REACH), -1)
    if sentence.cues[pivot] == "as":
        return _uneven_likeness(sentence, pivot)
    for place in places if pivot else range(len(sentence)):  # "Compared with Bo , Ann is taller"
        word = sentence.words[place]
        is_graded = sentence.cue(place - 1) in _DEGREES and word.listed in words_under("scales")
        is_comparative = word.text in _DEGREES or word.text.endswith(("er", "worse"))
        is_known = word.listed in directions() or (word.shape and word.text.endswith("ier"))
        if is_graded or (is_comparative and is_known):
            return place
    return None
