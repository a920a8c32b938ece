"""Two wordings of a number or a date, which agree or do not."""

from random import Random

from factmask.augmentation.synthetic.wording import Tokens, phrases
from factmask.vectors.number_words import CARDINALS, MONTHS, WEEKDAYS

_SPELLED = {value: word for word, value in CARDINALS.items()}
_ABOVE = phrases("more than|more than|over|above|at least|no fewer than")
_BELOW = phrases("fewer than|less than|under|below|at most|no more than")
_STRICT = 4  # the first so many of those leave their number out
_ROUGHLY = phrases("about|around|nearly|roughly|exactly|only|just|some")
_YEARS = list(map(str, range(1850, 2025)))
_CALENDARS = [("in", _YEARS), ("in", _YEARS), ("in", MONTHS), ("on", WEEKDAYS)]


def amounts(random: Random, agree: bool) -> tuple[Tokens, Tokens]:
    """For the claim, and for the evidence."""
    value = random.randint(2, random.choice([12, 99])) * random.choice([1, 1, 1, 10, 100, 1000])
    other = random.choice([value * random.randint(2, 4), value // 2, value + value // 4 + 1])
    unit = random.choice([[], [], [], [], [], ["percent"], ["million"]])

    def worded(number: int) -> Tokens:
        is_spelled = number in _SPELLED and random.random() < 0.5
        return [_SPELLED[number] if is_spelled else f"{number:,}", *unit]

    evidence = (random.choice(_ROUGHLY) if random.random() < 0.15 else []) + worded(value)
    if random.random() < 0.55:
        return worded(value if agree else other), evidence
    true, false = (_ABOVE, _BELOW) if value > other else (_BELOW, _ABOVE)
    if random.random() < 0.3:
        other, evidence = (value if random.random() < 0.7 else other), random.choice(true)
        evidence = evidence + worded(value)
    if other == value:  # "at least" and "at most" can both hold
        false = false[:_STRICT]
    return random.choice(true if agree else false) + worded(other), evidence


def dates(random: Random, agree: bool) -> tuple[Tokens, Tokens]:
    """For the claim, and for the evidence, each with its preposition."""
    preposition, names = random.choice(_CALENDARS)
    own, other = random.sample(range(len(names)), 2)
    evidence = [preposition, names[own].title()]
    if names[own].isdigit() and random.random() < 0.3:
        evidence.insert(1, random.choice(MONTHS).title())
    if random.random() < 0.5:
        return [preposition, names[own if agree else other].title()], evidence
    return ["before" if (own < other) == agree else "after", names[other].title()], evidence
