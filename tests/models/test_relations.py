import pytest

from factmask.vectors import relations
from factmask.vectors.kin import kin_of
from factmask.vectors.relations import WordRelation, directions, entries, related, sections
from factmask.vectors.word_forms import stem_of, without_negative_affix


def test_a_word_has_synonyms_opposites_and_rivals():
    assert "purchase" in related("buy", WordRelation.SAME)
    assert "increase" in related("reduced", WordRelation.OPPOSITE)
    assert "cello" in related("violin", WordRelation.RIVAL)
    assert not related("zyx", WordRelation.SAME)


def test_wordnet_gives_families_opposites_and_broader_words():
    assert kin_of("violinist")["violin"] == WordRelation.SAME
    assert kin_of("concave")["convex"] == WordRelation.OPPOSITE
    assert kin_of("dog")["animal"] == WordRelation.IMPLIED and "dog" not in kin_of("animal")
    assert "chase" not in kin_of("dog") and not kin_of("zyx")  # a rare sense is left out


def test_no_listed_word_has_a_negative_affix():
    """The affix would turn it around a second time."""
    assert [word for word in entries() if without_negative_affix(word) != word] == []


def test_a_word_points_only_one_way():
    lines = [line for title in relations.DIRECTED for line in sections()[title]]
    assert [word for more, _ in lines for word in more if directions()[word] < 0] == []
    assert [word for _, less in lines for word in less if directions()[word] > 0] == []


@pytest.mark.parametrize(
    "family", ["direct director direction", "negative negatively", "win winner", "reduce reducing"]
)
def test_a_family_has_one_stem(family):
    assert len(set(map(stem_of, family.split()))) == 1


def test_only_a_negative_affix_is_taken_off():
    bare = {"unsafe": "safe", "illegal": "legal", "disagree": "agree", "useless": "use"}
    bare |= {word: word for word in "under union income discover important unless".split()}
    assert {word: without_negative_affix(word) for word in bare} == bare
