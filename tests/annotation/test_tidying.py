"""Text as people paste it gets the tags of the clean text."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import factmask
from factmask.annotation.tidying.pairs import tidy_claim, tidy_evidence
from factmask.datasets.pairs import PAIRS, TEXTS, Pair
from factmask.datasets.saving import write_dataset
from factmask.steps import tidy


@pytest.mark.parametrize(
    ("pasted", "clean"),
    [
        ("In Oslo.[12] In 2004.[3][4]", "In Oslo. In 2004."),
        ("Oslo[1, 2] grew [3].[a] Bergen[citation needed] too.¹²", "Oslo grew. Bergen too."),
        ("Ann[1]Lee", "Ann Lee"),
        ("\u200eAnn\u200b Lee\u2060 left Rotter\xaddam\u200d.", "Ann Lee left Rotterdam."),
        ("Ann\u200bLee", "Ann Lee"),
        ("Sean O’Neil and OʼHara", "Sean O'Neil and O'Hara"),
        ("Lee -LRB- born 1961 -rrb- .", "Lee ( born 1961 ) ."),
        ("He left ZÃ¼rich &amp; went to Shefﬁeld", "He left Zürich & went to Sheffield"),
        ("Present:\r\nJo Carter\r\nAl Mills\tOslo", "Present:\nJo Carter,\nAl Mills,\tOslo"),
        (
            "Storm Hits Coast As Town Sleeps\nIt was wet.",
            "Storm hits coast as town sleeps\nIt was wet.",
        ),
    ],
)
def test_debris_goes(pasted, clean):
    assert tidy_evidence(pasted) == clean


@pytest.mark.parametrize(
    "text",
    [
        "It covers 5 km² (CI [1, 5]) since [2004], and “[t]he man walk[s]”.",
        "The council met on Monday and heard at length from Barack\nObama.",
        "West Hollywood, California is in New York.",
        "Steven Spielberg co-produced Bridge of Spies.",
        "Golden Gate Bridge, Central Park, Times Square",
        "می\u200cخواهم 👩\u200d🔬 東京",
    ],
)
def test_ordinary_text_stays(text):
    assert tidy_evidence(text) == text


@pytest.mark.parametrize(
    ("headline", "evidence", "expected"),
    [
        (
            "Flood Shuts School As Grace Baker Leaves",
            "",
            "Flood shuts school as Grace Baker leaves",
        ),
        ("Man Jumps White House Fence", "", "Man jumps White House fence"),
        ("NASA WON'T FLY TO U.S. BASE IN NORWAY", "", "NASA won't fly to U.S. base in Norway"),
        ("Court Fines Shell: Appeal Follows", "", "Court fines shell: Appeal follows"),
        ("Court Fines Shell Again", "A court fined Shell.", "Court fines Shell again"),
        ("Dolphins Lose To Eagles", "Eagles beat them. The Eagles won.", "Dolphins lose to Eagles"),
    ],
)
def test_a_headline_keeps_the_capitals_of_its_names_alone(headline, evidence, expected):
    assert tidy_claim(headline, [evidence]) == expected


@given(
    st.lists(st.sampled_from(["The", "COURT", "Fines", "Ann", "x", *" \n\t.:'’7É"])).map("".join)
)
def test_no_letter_is_lost(text):
    def letters(value):
        return [character for character in value.lower() if character.isalnum()]

    assert letters(tidy_claim(text, [tidy_evidence(text)])) == letters(text)


def test_the_workflow_spells_a_headline_as_each_pair_does(tmp_path):
    claim, files = "Court Fines Shell Again", [tmp_path / name for name in "abcd"]
    evidence = ["They fined Shell.[1]", "It rained.", "It was Shell.", claim]
    pairs = [Pair(str(n), "test", "", "agree", claim, [text]) for n, text in enumerate(evidence)]
    write_dataset(pairs, *files[:2], labels="fnc", sources=[])
    tidy.run(*files)
    text = dict(TEXTS.read(files[3]).rows())
    assert [(text[c], text[e]) for c, (e,) in PAIRS.read(files[2])["claim", "evidence"].rows()] == [
        (tidy_claim(claim, [tidy_evidence(each)]), tidy_evidence(each)) for each in evidence
    ]
    assert len(text) == 6


def test_pasted_pairs_get_the_tags_of_the_clean_ones(shared_data):
    lines = (shared_data.parent / "inputs/pasted_text.jsonl").read_text("utf-8").splitlines()
    rows, masker = list(map(json.loads, lines)), factmask.Masker("oa_ner")
    pasted, clean = (
        masker.mask_pairs((row[f"{kind}claim"], row[f"{kind}evidence"]) for row in rows)
        for kind in ("", "clean_")
    )
    assert pasted == clean and len(clean) == 10
