"""The rules that read one sentence."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from factmask.models.aligner.grammar.reading import facts_of, read_sentence
from factmask.models.aligner.grammar.rewording import reworded
from factmask.models.aligner.grammar.sentence import Fact
from factmask.models.aligner.grammar.units import UNBOUNDED, QuantityUnit


def words_with(fact, line):
    values = read_sentence(line).facts[fact]
    return " ".join(word for word, value in zip(line.split(), values, strict=True) if value)


@pytest.mark.parametrize(
    ("line", "negated"),
    [
        ("Ann did not sing , but she danced", "sing"),
        ("Ann failed to sing", "to sing"),
        ("Ann failed the test", ""),
        ("Ann not only sang", ""),
        ("Ann did not fail to sing", "fail"),
        ("Ann starred in Never Again", ""),
        ("It has no more than 5 rooms", ""),
        ("It does not stop here", "stop here"),
        ("Ann stopped singing", "singing"),
    ],
)
def test_a_negation_reaches_to_the_end_of_its_clause(line, negated):
    assert words_with(Fact.NEGATED, line) == negated


@pytest.mark.parametrize(
    ("line", "is_denied"),
    [
        ("It is a myth that Ann sang", True),
        ("The claim that Ann sang is not true", True),
        ("They rejected the report that Ann sang", True),
        ("Some say Ann sang , but that is false", True),
        ("Some say Ann sang , but she did not", True),
        ("It is no myth that Ann sang", False),
        ("Ann sang with false teeth", False),
        ("Ann rejected the offer and sang", False),
        ("Despite the hoax , Ann sang", False),
        ("It looked like a hoax , but Ann sang", False),
    ],
)
def test_a_verdict_falls_on_its_statement(line, is_denied):
    assert ("sang" in words_with(Fact.DENIED, line)) == is_denied


def test_a_confirmed_rumour_is_no_hedge():
    assert words_with(Fact.HEDGED, "Rumours say Ann sang")
    assert not words_with(Fact.HEDGED, "Rumours that Ann sang proved true")


@pytest.mark.parametrize(
    ("line", "unit", "low", "high"),
    [
        ("twenty - five thousand cows", "AMOUNT", 25_000, 25_000),
        ("more than $ 1,500.5", "AMOUNT", 1500.5, UNBOUNDED),
        ("no more than 2 million", "AMOUNT", -UNBOUNDED, 2e6),
        ("about 40 %", "PERCENT", 36, 44),
        ("built before 1990", "YEAR", -UNBOUNDED, 1990),
        ("after the 1990 election", "YEAR", 1990, 1990),
        ("in the 1970s", "YEAR", 1970, 1979),
        ("one in four left", "PERCENT", 25, 25),
        ("two and a half years\x1eyear", "AMOUNT", 2.5, 2.5),
        ("came 2nd", "RANK", 2, 2),
        ("it may end in March", "MONTH", 3, 3),
    ],
)
def test_a_quantity_is_a_range(line, unit, low, high):
    facts = read_sentence(line).facts
    found = zip(facts[Fact.UNIT], facts[Fact.LOW], facts[Fact.HIGH], strict=True)
    [quantity] = (row for row in found if row[0])
    assert quantity == pytest.approx((QuantityUnit[unit], low, high), rel=1e-4)


@pytest.mark.parametrize(
    ("line", "order"),
    [
        ("Bo was hired by Ann", "Ann hired Bo"),
        ("Bo , hired by Ann , left", "Ann hired Bo"),
        ("After lunch , Ann left", "Ann left lunch"),
        ("Ann 's son left", "son Ann left"),
        ("Prices rose\x1erise by 5", "Prices 5"),
    ],
)
def test_words_get_the_order_of_a_plain_active_sentence(line, order):
    shifts = read_sentence(line).facts[Fact.SHIFT]
    ranked = sorted((place + shifts[place], word) for place, word in enumerate(line.split(" ")))
    assert [word for _, word in ranked if word in order.split()] == order.split()


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("Ann passed\x1epass away .", "Ann died ."),
        ("Bo took\x1etake the place of Ann", "Bo replaced Ann"),
        ("it leads\x1elead directly to war\nit took\x1etake place", "it causes war\nit happened"),
        ("Ann starred in Pass Away", "Ann starred in Pass Away"),
        ("Crime went\x1ego from 40 cases to 80", "crime doubled from 40 cases to 80"),
        ("Crime Writers met", "Crime Writers met"),
        ("Oslo grew", "Oslo grew"),
    ],
)
def test_a_text_is_put_in_plain_words(text, plain):
    assert re.sub("\x1e[a-z]+", "", *reworded([text])) == plain


CUES = "not no it was by 's than more less after , . but false that 5 - million May up made".split()


@given(
    st.lists(
        st.lists(
            st.sampled_from([*CUES, *"hired Ann a decade half and take over".split(), "\n"])
        ).map(" ".join)
    )
)
def test_any_text_has_one_row_for_each_token_and_one_for_its_end(texts):
    texts = reworded(texts)
    facts, rows = facts_of(texts)
    tokens = [text.replace("\n", " ").split(" ") if text else [] for text in texts]
    assert len(rows) == sum(len(each) + 1 for each in tokens) and not facts[0].any()
