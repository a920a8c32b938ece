import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.texts import masked, text

from factmask.masking.shared.name_lists import name_lists
from factmask.masking.shared.renaming import renamed, replacements


def changes(claim, evidence):
    """From each word that changed to all that it became."""
    before = [*text(claim).tokens, *text(evidence).tokens]
    after = " ".join(masked("renamed", claim, evidence)).split()
    found = {}
    for old, new in zip(before, after, strict=True):
        found.setdefault(old, set()).add(new)
    assert all(len(new) == 1 for new in found.values())
    return {old: new.pop() for old, new in found.items() if new != {old}}


def test_a_name_changes_alike_everywhere_and_numbers_stay():
    new = changes(
        "[PERSON Barack Obama ] visited [GPE Paris ] on [DATE 4 May 2009 ]",
        "[PERSON Obama ] spent [MONEY $ 40 ] in Paris , as [ORG Microsoft ] says of Obama",
    )
    assert new.keys() == {"Barack", "Obama", "Paris", "Microsoft"}
    assert len(set(new.values())) == 4 and new["Paris"] in name_lists()["city"]


@pytest.mark.parametrize(
    ("name", "rest", "sort"),
    [
        ("Susan Sarandon", "", "female"),
        ("Richard Nixon", "", "male"),
        ("Kangana Ranaut", "she acts", "female"),
        ("Kangana Ranaut", "she met [PERSON Arvind Gaur ]", "unisex"),
    ],
)
def test_gender_is_kept(name, rest, sort):
    assert changes(f"[PERSON {name} ]", rest)[name.split()[0]] in name_lists()[sort]


def test_grammar_and_initials_still_fit():
    new = changes("an [ORG Alitalia ] of [PERSON Jeffrey Abrams ]", "J. [PERSON Abrams ] ' plane")
    assert (new["Alitalia"][0], new["Jeffrey"][0], new["Abrams"][-1]) == ("A", "J", "s")


@pytest.mark.parametrize(
    ("claim", "evidence", "changed"),
    [
        ("[GPE Lyon ] is in [GPE France ]", "[GPE Lyon ] is [NORP French ]", set()),
        ("born in [GPE Kenya ]", "born in [GPE Hawaii ]", set()),
        ("born in [GPE Kenya ]", "born in [GPE Peru ]", {"Kenya", "Peru"}),
        ("[PERSON Bill Clinton ]", "[PERSON William Clinton ]", {"Clinton"}),
        ("[PERSON Marx ] wrote", "a Marxist book", set()),
        ("[ORG ISIS ] did", "[ORG ISIS ] , the Islamic State", set()),
        ("[ORG OECD ] did", "the [ORG OECD ] did", {"OECD"}),
        ("[ORG Harvard University ]", "the [EVENT French Open ]", {"Harvard"}),
        ("[PERSON Will Ferrell ] came", "[PERSON Queen Victoria ]", {"Ferrell", "Victoria"}),
        ("obama spoke", "[PERSON Obama ] spoke", set()),
    ],
)
def test_what_the_label_may_rest_on_stays(claim, evidence, changed):
    assert changes(claim, evidence).keys() == changed


def test_a_place_of_two_words_is_one_name_and_keeps_what_it_holds():
    claim, evidence = masked("renamed", "[GPE New York ]", "[ORG New York Times ]")
    assert claim in name_lists()["state"] and evidence == f"{claim} Times"
    whole, part = masked("renamed", "[GPE South Korea ]", "[GPE Korea ] South")
    assert whole == f"South {part.split()[0]}" != "South Korea"


def test_raw_text_keeps_its_spacing_whatever_the_case_and_accents():
    table = replacements(text("[PERSON Beyoncé ]"), text(""))
    (new,) = (replacement.new for replacement in table.values())
    raw = "BEYONCÉ:  Beyonce’s,\n(Beyonce\u0301) Beyoncés"
    assert renamed(raw, table) == f"{new.upper()}:  {new}’s,\n({new}) Beyoncés"


WORDS = ["Ann", "Obama", "Oslo", "Peru", "NATO", "May", "2", "Éluard", "李", "O'Neil", "ß", "-"]
entities = st.builds(
    lambda label, words: f"[{label} {' '.join(words)} ]",
    st.sampled_from(["PERSON", "ORG", "GPE", "DATE", "NORP", "EVENT"]),
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=3),
)
sides = st.lists(entities | st.sampled_from(["she", *WORDS]), max_size=6).map(" ".join)


@given(sides, sides)
def test_different_words_stay_different(claim, evidence):
    new = changes(claim, evidence)
    assert len({*new.values()} - {*WORDS}) == len(new) and not {"2", "May"} & new.keys()
