"""The number that goes with each word, so that two things can be compared by theirs."""

from factmask.models.aligner.grammar.sentence import Fact, Sentence, word_set
from factmask.models.aligner.grammar.units import SCALES, Quantity, QuantityKind, QuantityUnit

_IN_YEARS = {QuantityUnit.YEAR: 1, QuantityUnit.MONTH: 1 / 13, QuantityUnit.DAY: 1 / 13 / 32}
_BRIEF = word_set("second minute hour day")
_PART_ENDS = word_set("and but while whereas ; . against versus compared")


def share_out(sentence: Sentence, quantities: list[Quantity]) -> None:
    """A token goes with the next quantity in its part of the sentence, or else with the last."""
    previous, kind, first, total = None, QuantityKind.PLAIN, 0, 0.0
    scale = 1.0
    for quantity in quantities:
        if not (previous and _is_one_date(sentence, previous, quantity)):
            first = max(
                sentence.start_after(_PART_ENDS, quantity.start), previous.end if previous else 0
            )
            total = 0
        is_bare = _is_bare(sentence, quantity)  # like 58 in "in 52 minutes, and Bo in 58"
        scale = scale if is_bare else SCALES.get(sentence.words[quantity.end - 1].lemma, 1)
        carried = scale if is_bare and quantity.unit == QuantityUnit.AMOUNT else 1
        total += quantity.value * _IN_YEARS.get(quantity.unit, carried)
        previous, kind = quantity, _kind_of(sentence, quantity, kind)
        end = sentence.next_of(_PART_ENDS, quantity.start)
        sentence.mark(Fact.MEASURE, first, end, total)
        sentence.mark(Fact.MEASURED_AS, first, end, kind)


def _is_one_date(sentence: Sentence, first: Quantity, second: Quantity) -> bool:
    has_comma = sentence.cue(first.end) == "," and second.unit == QuantityUnit.YEAR
    are_parts = first.unit != second.unit and {first.unit, second.unit} <= _IN_YEARS.keys()
    return are_parts and first.end + has_comma == second.start


def _kind_of(sentence: Sentence, quantity: Quantity, previous: QuantityKind) -> QuantityKind:
    if quantity.unit >= QuantityUnit.YEAR:
        return QuantityKind.DATE
    if any(word.lemma in _BRIEF for word in sentence.words[quantity.start + 1 : quantity.end + 1]):
        return QuantityKind.DURATION
    is_duration = _is_bare(sentence, quantity) and previous == QuantityKind.DURATION
    return previous if is_duration else QuantityKind.PLAIN


def _is_bare(sentence: Sentence, quantity: Quantity) -> bool:
    return quantity.end == quantity.start + 1 and not sentence.shape(quantity.end)
