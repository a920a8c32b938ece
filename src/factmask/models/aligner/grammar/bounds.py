"""The range that the words before a number give it: "over", "at most", "about"."""

from factmask.masking.shared.word_lists import NEGATIONS
from factmask.models.aligner.grammar.sentence import Fact, Sentence, word_set
from factmask.models.aligner.grammar.units import UNBOUNDED, QuantityUnit
from factmask.vectors.relations import directions

_SKIPPED = word_set("$ £ € us$ a an the age of")  # between a bound and its number
_SIDE_OF = {
    **dict.fromkeys("over above exceed exceeds exceeded exceeding after beyond upwards".split(), 1),
    **dict.fromkeys("under below before within".split(), -1),
    "prior to": -1,
}
_INCLUSIVE_SIDE_OF = {"at least": 1, "at most": -1, "up to": -1}
_ROUGHLY = word_set("about around roughly approximately nearly almost some circa ~")
_ROUGHNESS = 0.1
_HAIR = 1e-5  # of a bound, by which a range grows to include it
_CLOCK = frozenset({"am", "pm", "a.m.", "p.m.", "o'clock"})
BOUNDING = _ROUGHLY | set(_SIDE_OF)


def range_of(
    sentence: Sentence, place: int, unit: QuantityUnit, value: float
) -> tuple[float, float]:
    """The words of its bound are used up."""
    if unit == QuantityUnit.RANK:  # "harder than the first"
        return value, value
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
    if not side or (bound in ("before", "after") and not _tells_time(sentence, place, is_date)):
        return value, value
    if sentence.cue(first - 1) in NEGATIONS:  # "no more than"
        first, side, is_inclusive = first - 1, -side, not is_inclusive
    sentence.mark(Fact.SPENT, first, last + 1)
    edge = value - side * is_inclusive * _HAIR * (value or 1)
    return (edge, UNBOUNDED) if side > 0 else (-UNBOUNDED, edge)


def _tells_time(sentence: Sentence, place: int, is_date: bool) -> bool:
    """Unlike "after the 1990 election" and "after two attempts"."""
    if is_date:
        return sentence.cue(place - 1) != "the" or sentence.words[place].text.endswith("s")
    return sentence.shape(place + 1) != "word" or sentence.cue(place + 1) in _CLOCK
