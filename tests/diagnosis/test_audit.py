import math

import polars as pl
import pytest

from factmask.diagnosis.audit import GIVE_AWAY_COLUMNS, give_aways
from factmask.masking.shared.tags import tag


def audit(rows, **options):
    texts, labels = (pl.Series([row[n] for row in rows], dtype=pl.String) for n in (0, 1))
    return give_aways(texts, labels, **options)


REPEATED = [
    *[("An American Author , American author", "yes")] * 9,
    ("an american author", "no"),
    *[("an actor", "yes")] * 11,
    *[("an actor", "no")] * 19,
]
ROWS = [(f"{text} , {n}", label) for n, (text, label) in enumerate(REPEATED)]


def test_a_text_counts_once_for_each_label():
    assert audit(REPEATED).is_empty()
    found = audit([*REPEATED, ("An actor !", "no")], top=0, also=["actor"])
    assert found.select("label", "count", "total").rows() == [("no", 1, 2), ("yes", 1, 2)]


def test_texts_that_only_a_mask_made_alike_all_count():
    originals = pl.Series([text for text, _ in ROWS])
    assert audit(REPEATED, originals=originals, top=1).equals(audit(ROWS, top=1))


def test_a_planted_phrase_is_found_with_its_counts():
    found = audit(ROWS, lengths=[2], top=1).filter(label="yes").row(0, named=True)
    assert found == {
        "label": "yes",
        "rank": 1,
        "phrase": "american author",
        "count": 9,
        "total": 10,
        "share": 90,
        "label_share": 50,
        "lmi": pytest.approx(1000 * 9 / 40 * math.log2(0.9 / 0.5)),
    }


def test_a_word_that_is_everywhere_or_rare_gives_nothing_away():
    phrases = audit([*ROWS, ("an oddity", "no")])["phrase"].to_list()
    assert "author" in phrases and not {"an", "oddity"} & set(phrases)


def test_phrases_cross_neither_punctuation_nor_texts():
    found = audit([("a , b", "x"), ("c", "x"), ("d e", "y")], lengths=[2], min_count=1)
    assert found["phrase"].to_list() == ["d e"]


def test_named_phrases_are_reported_for_each_label():
    found = audit(ROWS, top=0, also=["american author", "absent"])
    assert found.select("label", "count").rows() == [("no", 1), ("yes", 9)]
    assert found["rank"][0] is None


def test_a_tag_is_not_the_word_of_its_name():
    found = audit([(tag("person"), "x"), ("person", "y")], min_count=1)
    assert found["phrase"].to_list() == ["[person]", "person"]


@pytest.mark.parametrize("rows", [[], [("", "x"), ("", "y")]])
def test_nothing_to_count(rows):
    found = audit(rows)
    assert found.is_empty() and found.columns == list(GIVE_AWAY_COLUMNS)
