"""Numbers and dates as ranges: "over two million" is all from 2,000,000 up."""

import re
from enum import IntEnum
from functools import lru_cache

from factmask.masking.shared.word_lists import NEGATIONS
from factmask.models.aligner.grammar.sentence import Fact, Sentence
from factmask.vectors.number_words import CARDINALS, MONTHS, ORDINALS, WEEKDAYS
from factmask.vectors.relations import directions

UNBOUNDED = 1e30


class QuantityUnit(IntEnum):
    AMOUNT = 1
    PERCENT = 2
    RANK = 3
    YEAR = 4
    MONTH = 5
    DAY = 6
    WEEKDAY = 7


_MULTIPLES = {"dozen": 12, "hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9}
_NAMED: dict[str, tuple[QuantityUnit, float]] = {
    **{word: (QuantityUnit.AMOUNT, value) for word, value in (CARDINALS | _MULTIPLES).items()},
    **{word: (QuantityUnit.RANK, value) for value, word in enumerate(ORDINALS, 1)},
    **{word: (QuantityUnit.MONTH, value) for value, word in enumerate(MONTHS, 1)},
    **{word: (QuantityUnit.WEEKDAY, value) for value, word in enumerate(WEEKDAYS, 1)},
    "twice": (QuantityUnit.AMOUNT, 2),
    "half": (QuantityUnit.PERCENT, 50),
    "noon": (QuantityUnit.AMOUNT, 12),
}
_DIGITS = re.compile(r"([0-9]{1,15}(?:,[0-9]{3}){0,4}(?:[.:][0-9]{1,9})?)(st|nd|rd|th|s)?")
_YEARS = range(1000, 2100)
_SKIPPED = frozenset("$ £ € us$ a the age of".split())  # between a bound and its number
_SIDE_OF = {
    **dict.fromkeys("over above exceed exceeds exceeded exceeding after beyond upwards".split(), 1),
    **dict.fromkeys("under below before within".split(), -1),
    "prior to": -1,
}
_INCLUSIVE_SIDE_OF = {"at least": 1, "since": 1, "at most": -1, "up to": -1}
_ROUGHLY = frozenset("about around roughly approximately nearly almost some circa ~".split())
_ROUGHNESS = 0.1
_HAIR = 1e-5  # of a bound, by which a range grows to include it


def read_quantities(sentence: Sentence) -> None:
    for place, word in enumerate(sentence.words):
        found = _value_of(word.text) if word.shape else None
        if found and not sentence.facts[Fact.SPENT][place] and _is_quantity(sentence, place):
            unit, value, end = _whole_number(sentence, place, *found)
            if unit == QuantityUnit.YEAR and word.text.endswith("0s"):
                low, high = value, value + 9
            else:
                low, high = _range(sentence, place, unit, value)
            sentence.mark(Fact.SPENT, place + 1, end)
            for fact, number in ((Fact.UNIT, unit), (Fact.LOW, low), (Fact.HIGH, high)):
                sentence.facts[fact][place] = number


@lru_cache(maxsize=1 << 17)
def _value_of(text: str) -> tuple[QuantityUnit, float] | None:
    if not (digits := _DIGITS.fullmatch(text)):
        return _NAMED.get(text)
    value = float(digits[1].replace(",", "").replace(":", "."))
    if digits[2] not in (None, "s"):
        return QuantityUnit.RANK, value
    is_year = digits[1].isdigit() and int(value) in _YEARS
    return QuantityUnit.YEAR if is_year else QuantityUnit.AMOUNT, value


def _is_quantity(sentence: Sentence, place: int) -> bool:
    word = sentence.words[place]
    if word.text in MONTHS:
        return word.shape == "name"
    return word.text != "one" or sentence.shape(place + 1) == "word"


def _whole_number(
    sentence: Sentence, place: int, unit: QuantityUnit, value: float
) -> tuple[QuantityUnit, float, int]:
    """With the words that complete it, as in "twenty - five thousand", and where those end."""
    if unit not in (QuantityUnit.AMOUNT, QuantityUnit.YEAR, QuantityUnit.RANK):
        return unit, value, place + 1
    end = place + 1
    ones = end + (sentence.cue(end) == "-")
    if sentence.words[place].text in CARDINALS and value >= 20 > CARDINALS.get(sentence.cue(ones), 20):
        value, end = value + CARDINALS[sentence.cue(ones)], ones + 1
    while sentence.cue(end) in _MULTIPLES:
        value, end = min(value * _MULTIPLES[sentence.cue(end)], UNBOUNDED), end + 1
    following = sentence.words[min(end, len(sentence) - 1)]
    beside = (word.text for word in sentence.words[max(0, place - 1) : place + 2])
    if following.text in ("%", "percent") or sentence.cues[end : end + 2] == ["per", "cent"]:
        unit = QuantityUnit.PERCENT
    elif following.text in ("pm", "p.m.") and value < 12:
        value += 12
    elif value <= 31 and any(text in MONTHS for text in beside):
        unit = QuantityUnit.DAY
    elif unit == QuantityUnit.YEAR and following.text == following.lemma + "s":
        is_dated = sentence.cue(place - 1) in ("in", "the", "since", "before", "after")
        unit = unit if is_dated else QuantityUnit.AMOUNT  # "1500 soldiers"
    return unit, value, end


def _range(sentence: Sentence, place: int, unit: QuantityUnit, value: float) -> tuple[float, float]:
    """The words of its bound are used up."""
    last = place - 1
    while sentence.cue(last) in _SKIPPED:
        last -= 1
    cue = sentence.cue(last)
    if cue in _ROUGHLY:
        sentence.mark(Fact.SPENT, last, last + 1)
        leeway = 2 if unit == QuantityUnit.YEAR else _ROUGHNESS * value
        return value - leeway, value + leeway
    phrase = f"{sentence.cue(last - 1)} {cue}"
    bound = phrase if phrase in _SIDE_OF or phrase in _INCLUSIVE_SIDE_OF else cue
    first = last - bound.count(" ")
    side, is_inclusive = _SIDE_OF.get(bound) or _INCLUSIVE_SIDE_OF.get(bound), bound not in _SIDE_OF
    if cue == "than" and last > 0:
        first, is_inclusive = last - 1, False
        side = directions().get(sentence.words[first].listed)
    is_date = unit >= QuantityUnit.YEAR
    if not side or (bound in ("before", "after", "since") and not _tells_time(sentence, place, is_date)):
        return value, value
    if sentence.cue(first - 1) in NEGATIONS:  # "no more than"
        first, side, is_inclusive = first - 1, -side, not is_inclusive
    sentence.mark(Fact.SPENT, first, last + 1)
    edge = value - side * is_inclusive * _HAIR * max(value, 1)
    return (edge, UNBOUNDED) if side > 0 else (-UNBOUNDED, edge)


def _tells_time(sentence: Sentence, place: int, is_date: bool) -> bool:
    """Unlike "after the 1990 election" and "after two attempts"."""
    if is_date:
        return sentence.cue(place - 1) != "the" or sentence.words[place].text.endswith("s")
    return sentence.shape(place + 1) != "word" or sentence.cue(place + 1) in _CLOCK


_CLOCK = frozenset({"am", "pm", "a.m.", "p.m.", "o'clock"})
