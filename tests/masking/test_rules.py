"""Which mentions are one thing, and what wins where tags compete."""

import pytest
from support.texts import masked, text

from factmask.masking import registry
from factmask.masking.shared.containment import Names
from factmask.masking.shared.tags import display


@pytest.mark.parametrize(
    ("claim", "evidence", "expected"),
    [
        ("[ORG the Beatles ]", "[PERSON BEATLES ]", "organization-c1"),
        ("[PERSON Obama ’s ]", "[PERSON Obama ]", "person-c1"),
        ("[PERSON Obama ]", "[PERSON Barack Obama ]", "person-c1"),
        (
            "[PERSON Barack Obama ]",
            "[PERSON Obama ] [PERSON Michelle Obama ]",
            "person-c1 person-e1",
        ),
        ("[ORG Obama Foundation ]", "[PERSON Obama ]", "person-e1"),
        ("[CARDINAL 2 ]", "[CARDINAL 2 million ]", "number-e1"),
        ("[MONEY $ 2 ]", "[MONEY $ 2 million ]", "money-e1"),
        ("[GPE Virginia ]", "[GPE West Virginia ]", "location-e1"),
        ("[DATE 2005 ]", "[DATE April 2005 ]", "date-c1"),
        ("[PRODUCT Vitamin A ]", "[PRODUCT Vitamin C ]", "misc-e1"),
        ("[PERSON Ann Lee ] [PERSON Bo Lee ]", "[PERSON Lee ]", "person-c1"),
        ("[PERSON Ann Lee ] [ORG Lee ]", "[PERSON Lee ]", "organization-c1"),
    ],
)
def test_same_entity(claim, evidence, expected):
    assert masked("oa_ner", claim, evidence)[1] == expected


@pytest.mark.parametrize("name", ["deletion", "basic_ner", "oa_ner", "oa_ner_ss"])
def test_an_entity_that_ends_a_headline_is_masked(name):
    assert "Gaza" not in masked(name, "Floods in [GPE Gaza ]", "")[0]


@pytest.mark.parametrize("name", registry.names())
def test_blank_texts(name):
    assert masked(name, "", "") == ("", "")


def test_a_word_never_passes_for_a_tag():
    claim, _ = registry.load("oa_ner")(text("person-c1 [PERSON Ann ]"), text(""))
    assert claim[0] == "person-c1" != claim[1]


def test_fine_types_are_a_setting_that_oa_ner_ss_inherits():
    assert masked("oa_ner", "[GPE Oslo ]", "", entity_types="fine")[0] == "gpe-c1"
    assert (
        registry.settings("oa_ner_ss", {"oa_ner": {"entity_types": "fine"}}).entity_types == "fine"
    )


def test_supersenses_match_by_lemma_and_share_the_entities_counter():
    claim, evidence = "[PERSON Ann ] {noun.person singers }", "{noun.person Singer }"
    assert masked("oa_ner_ss", claim, evidence, lemmas={"singers": "singer"}) == (
        "person-c1 person-c2",
        "person-c2",
    )


def test_part_of_a_misc_entity_does_not_unmask_the_rest():
    assert masked("oa_ner_ss", "[EVENT World {noun.act War } II ]", "")[0] == "misc-c1"


def test_modifiers_are_a_setting_and_negation_always_stays():
    claim = "{adv.all never } {adv.all very } {adj.all big } {noun.quantity nothing }"
    assert masked("oa_ner_ss", claim, "")[0] == "never very big nothing"
    with_modifiers = masked("oa_ner_ss", claim, "", adjectives_and_adverbs=True)
    assert with_modifiers[0] == "never adverb-c1 adjective-c1 nothing"


def test_the_rest_of_a_unit_that_overlaps_an_entity_keeps_its_supersense():
    claim = text("{noun.person President [PERSON Obama ] } spoke")
    claim.pos[:2] = ["PROPN"] * 2
    assert display(registry.load("oa_ner_ss")(claim, text(""))[0]) == "person-c1 person-c2 spoke"


def test_a_word_is_not_the_entity_that_is_spelled_like_it():
    assert masked("oa_ner_ss", "[ORG Apple ]", "{noun.food apple }")[1] == "food-e1"


def test_names_that_share_a_word_are_not_all_compared():
    comparisons = []

    class Words(frozenset):
        def __le__(self, other):
            comparisons.append(other)
            return super().__le__(other)

    names, common = Names(), ["sir", "john", "paul", "de", "la"]
    for number in range(2_000):
        words = Words({*common, f"smith{number}"})
        assert names.related(words) == []
        names.add(number, words)
    assert names.related(Words({*common, "smith7", "jr"})) == [7]
    assert 0 < len(comparisons) < 20_000
