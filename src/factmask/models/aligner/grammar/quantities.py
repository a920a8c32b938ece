"""Numbers and dates as ranges: "over two million" is all from 2,000,000 up."""

import re
from functools import lru_cache

from factmask.models.aligner.grammar.bounds import BOUNDING, range_of
from factmask.models.aligner.grammar.measures import share_out
from factmask.models.aligner.grammar.sentence import Fact, Sentence, word_set
from factmask.models.aligner.grammar.units import SCALES, UNBOUNDED, Quantity, QuantityUnit
from factmask.vectors.number_words import CARDINALS, MONTHS, ORDINALS, WEEKDAYS

_MULTIPLES = {
    "dozen": 12,
    "hundred": 1e2,
    "thousand": 1e3,
    "million": 1e6,
    "billion": 1e9,
    "bn": 1e9,
}
_SEASONS = ("spring", "summer", "autumn", "winter")
_TIMES_OF_DAY = ("dawn", "morning", "afternoon", "evening")
_PARTS = {"third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_SIDES_OF_HALF = {"most": 1, "majority": 1, "minority": -1}
_COUNTED_BY_ARTICLE = tuple(SCALES)  # "a decade" is one
_NAMED: dict[str, tuple[QuantityUnit, float]] = {
    **{word: (QuantityUnit.AMOUNT, value) for word, value in (CARDINALS | _MULTIPLES).items()},
    **{word: (QuantityUnit.RANK, value) for value, word in enumerate(ORDINALS, 1)},
    **{word: (QuantityUnit.MONTH, value) for value, word in enumerate(MONTHS, 1)},
    **{word: (QuantityUnit.WEEKDAY, value) for value, word in enumerate(WEEKDAYS, 1)},
    **{f"{word}s": (QuantityUnit.WEEKDAY, value) for value, word in enumerate(WEEKDAYS, 1)},
    **{word: (QuantityUnit.SEASON, value) for value, word in enumerate(_SEASONS, 1)},
    **{word: (QuantityUnit.TIME_OF_DAY, value) for value, word in enumerate(_TIMES_OF_DAY, 1)},
    **dict.fromkeys(("once", "single", *_COUNTED_BY_ARTICLE), (QuantityUnit.AMOUNT, 1)),
    "quarter": (QuantityUnit.PERCENT, 25),
    "twice": (QuantityUnit.AMOUNT, 2),
    **dict.fromkeys(("half", *_SIDES_OF_HALF), (QuantityUnit.PERCENT, 50)),
    "noon": (QuantityUnit.AMOUNT, 12),
}
_DIGITS = re.compile(r"([0-9]{1,15}(?:,[0-9]{3}){0,4}(?:[.:][0-9]{1,9})?)(st|nd|rd|th|s)?")
_AND_A_HALF = ["and", "a", "half"]
_YEARS = range(1000, 2100)
_BEFORE_AMOUNTS = word_set("$ £ € has had over under least most")


def read_quantities(sentence: Sentence) -> None:
    facts = sentence.facts
    quantities = []
    for place, word in enumerate(sentence.words):
        found = _value_of(word.text) if word.shape else None
        if not found or facts[Fact.SPENT][place] or not _is_quantity(sentence, place):
            continue
        unit, value, end = _whole_number(sentence, place, *found)
        if unit == QuantityUnit.YEAR and word.text.endswith("0s"):
            low, high = value, value + 9
        elif word.text in _SIDES_OF_HALF:
            low, high = sorted((value, _SIDES_OF_HALF[word.text] * UNBOUNDED))
        elif unit == QuantityUnit.RANK and sentence.cue(end) == "century":
            unit, low, high = QuantityUnit.YEAR, 100 * value - 100, 100 * value - 1
            value, end = low, end + 1
        else:
            low, high = range_of(sentence, place, unit, value)
        if sentence.cue(place - 1) == "and" and sentence.cue(place - 3) == "between":
            low = min(low, facts[Fact.LOW][place - 2])
            facts[Fact.HIGH][place - 2] = high
            sentence.mark(Fact.SPENT, place - 3, place - 2)
        sentence.mark(Fact.SPENT, place + 1, end)
        facts[Fact.UNIT][place], facts[Fact.LOW][place], facts[Fact.HIGH][place] = unit, low, high
        quantities.append(Quantity(place, end, unit, value))
    share_out(sentence, quantities)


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
    before, following = sentence.cue(place - 1), sentence.cue(place + 1)
    if word.text in _COUNTED_BY_ARTICLE or word.text == "quarter":
        is_rate = sentence.shape(place - 2) and word.text in ("year", "month", "week", "day")
        return before in ("a", "an") and not is_rate  # "two eggs a day"
    if word.text == "single":
        return before == "a" and sentence.shape(place + 1) == "word"
    if word.text == "most":
        return place == 0 or following == "of"
    if word.text == "once":
        return following in ("", ".", ",", "a", "in", "per", "every")
    if word.text == "half":
        return sentence.shape(place - 1) != "word" or before in BOUNDING
    is_pronoun = before in ("no", "the") or following == "of" or not sentence.shape(place + 1)
    is_pronoun &= sentence.cue(place + 2 + (following == "out")) not in CARDINALS
    return word.text != "one" or before in ("only", "just", "than") or not is_pronoun


def _whole_number(
    sentence: Sentence, place: int, unit: QuantityUnit, value: float
) -> tuple[QuantityUnit, float, int]:
    """With the words that complete it, as in "twenty - five thousand", and where those end."""
    if unit not in (QuantityUnit.AMOUNT, QuantityUnit.YEAR, QuantityUnit.RANK):
        return unit, value, place + 1
    value, end = _spelled_out(sentence, place, value)
    text, before = sentence.words[place].text, sentence.cue(place - 1)
    measured = sentence.words[min(end + (sentence.cue(end) == "-"), len(sentence) - 1)].lemma
    if text in _PARTS and before == "a" and sentence.cue(end) == "of":
        return QuantityUnit.PERCENT, 100 / _PARTS[text], end
    if unit == QuantityUnit.AMOUNT and measured in _PARTS and value < _PARTS[measured]:
        return QuantityUnit.PERCENT, 100 * value / _PARTS[measured], end + 1
    if unit == QuantityUnit.AMOUNT and (scale := SCALES.get(text) or SCALES.get(measured)):
        end += any(word.lemma in SCALES for word in sentence.words[end : end + 1])
        if sentence.cues[end : end + 3] == _AND_A_HALF:
            value, end = value + 0.5, end + 3
        return unit, float(f"{value * scale:.6g}"), end
    whole = end + 1 + (sentence.cue(end) == "out")
    is_share = text in CARDINALS and sentence.cues[end:whole] in (["in"], ["out", "of"])
    if is_share and value < (total := CARDINALS.get(sentence.cue(whole), 0)):  # "one in four"
        return QuantityUnit.PERCENT, 100 * value / total, whole + 1
    following = sentence.words[min(end, len(sentence) - 1)]
    last = place + 1 + (sentence.cue(end) == "of")
    beside = (word.text for word in sentence.words[max(0, place - 1) : last + 1])
    if following.text in ("%", "percent") or sentence.cues[end : end + 2] == ["per", "cent"]:
        unit = QuantityUnit.PERCENT
    elif following.text in ("pm", "p.m.") and value < 12:
        value += 12
    elif value <= 31 and any(text in MONTHS for text in beside):
        unit = QuantityUnit.DAY
    elif unit == QuantityUnit.YEAR and (
        before in _BEFORE_AMOUNTS or (before == "of" and sentence.cue(place - 3) == "a")
    ):
        unit = QuantityUnit.AMOUNT
    elif unit == QuantityUnit.YEAR and following.text == following.lemma + "s":
        is_dated = sentence.cue(place - 1) in ("in", "the", "since", "before", "after")
        unit = unit if is_dated else QuantityUnit.AMOUNT  # "1500 soldiers"
    return unit, value, end


def _spelled_out(sentence: Sentence, place: int, value: float) -> tuple[float, int]:
    """The value of a number such as "two hundred and twenty - five", and where it ends."""
    total, end = 0.0, place + 1
    if sentence.cues[end : end + 3] == _AND_A_HALF:
        value, end = value + 0.5, end + 3
    is_open = sentence.words[place].text in CARDINALS and value >= 20
    while True:
        cue = sentence.cue(end)
        is_joined = cue == "-" or (cue == "and" and sentence.cue(end - 1) in _MULTIPLES)
        part = CARDINALS.get(sentence.cue(end + is_joined), 0)
        if cue in _MULTIPLES:
            value, end, is_open = min(value * _MULTIPLES[cue], UNBOUNDED), end + 1, True
            if _MULTIPLES[cue] >= 1000:
                total, value = total + value, 0
        elif is_open and part and value % (10 if part < 10 else 100) == 0:
            value, end = value + part, end + 1 + is_joined
        else:
            return total + value, end
