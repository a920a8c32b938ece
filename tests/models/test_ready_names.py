import pytest
from hypothesis import given
from hypothesis import strategies as st

from factmask.models.ready.names import neutral


@pytest.mark.parametrize("name", ["Barack Obama", "Tom Cruise", "Mukesh Ambani", "Zoë Saldaña"])
def test_any_person_reads_the_same(name):
    evidence = [f"In May, {name} won.", f"{name.split()[1]}'s prize was large."]
    assert neutral(f"{name} won a prize.", evidence) == (
        "Morgan Ellis won a prize.",
        ["In May, Morgan Ellis won.", "Ellis's prize was large."],
    )


def test_two_people_keep_their_roles():
    assert neutral("Ann Voss beat Eve Pell.", ["Eve Pell beat Ann Voss."]) == (
        "Morgan Ellis beat Parker Quinn.",
        ["Parker Quinn beat Morgan Ellis."],
    )


@pytest.mark.parametrize(
    ("claim", "evidence", "needed"),
    [
        ("Ann Voss is French.", "Ann Voss was born in Lyon.", ["French", "Lyon"]),
        ("Ann Voss lives in Argentina.", "She lives in Buenos Aires.", ["Argentina", "Buenos"]),
        ("Bill Gates is rich.", "William Gates is rich.", ["Bill", "William"]),
        ("Few white cells were common.", "Lymphopenia was common.", ["Lymphopenia"]),
        ("Remdesivir cures HIV.", "We gave remdesivir against HIV.", ["Remdesivir", "HIV"]),
        ("The coronavirus spreads fast.", "We saw how fast Covid-19 spreads.", ["Covid"]),
        ("She took Tylenol.", "She took paracetamol.", ["Tylenol"]),
        ("Ann met Ginsberg.", "Ann met Ginsburg.", ["Ginsberg", "Ginsburg"]),
    ],
)
def test_what_the_verdict_may_need_stays(claim, evidence, needed):
    claim, (evidence,) = neutral(claim, [evidence])
    assert [word for word in needed if word not in claim + evidence] == []


def test_a_stock_name_that_stays_in_the_pair_is_not_given_to_another():
    claim, (evidence,) = neutral("Ann Voss works in Lyon.", ["Ann Voss works at Morgan."])
    assert evidence.count("Morgan") == 1 and "Morgan" not in claim


_WORDS = "Ann Voss Morgan Ellis Lyon French Bill Gates met the The . , ISIS é".split()
_TEXTS = st.lists(st.sampled_from(_WORDS), max_size=12).map(" ".join)


@given(_TEXTS, _TEXTS)
def test_words_are_equal_afterwards_just_where_they_were_before(claim, evidence):
    new_claim, (new_evidence,) = neutral(claim, [evidence])
    old, new = f"{claim} {evidence}".split(), f"{new_claim} {new_evidence}".split()
    assert len(set(zip(old, new, strict=True))) == len(set(old)) == len(set(new))
