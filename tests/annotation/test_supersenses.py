"""The taggers, as built from the real WordNet and SemCor."""

from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from factmask.annotation.contextual.learning import fit
from factmask.annotation.contextual.units import Units
from factmask.annotation.supersenses import open_tagger
from factmask.annotation.text import Span, Text, join
from factmask.annotation.wordnet import LEXICON
from factmask.environment import Environment
from factmask.errors import FactmaskError
from factmask.fingerprint import fingerprint


@pytest.fixture(scope="module")
def tagger():
    return open_tagger(None, Environment())


def sentence(written, *entities):
    """Words are token/POS/lemma. The lemma defaults to the token, and the tag to X."""
    words = [(*word.split("/"), None, None) for word in written.split()]
    tokens, lemmas = [word[0] for word in words], [word[2] or word[0] for word in words]
    pos = [word[1] or "X" for word in words]
    return Text(tokens, lemmas, pos, [0] * bool(words), [Span(*span) for span in entities])


def senses(tagger, written, *entities):
    [text] = tagger.tag([sentence(written, *entities)])
    return {" ".join(text.tokens[start:end]): label for start, end, label in text.supersenses}


def test_first_sense_stays_a_choice():
    first = open_tagger({"tagger": "first_sense"}, Environment())
    assert senses(first, "the Dog/NOUN enter/VERB flight/NOUN zzzq/NOUN run/NOUN") == {
        "Dog": "noun.animal", "enter": "verb.motion", "flight": "noun.group", "run": "noun.act",
    }  # fmt: skip


def test_context_decides(tagger):
    assert "has" not in senses(tagger, "She has/AUX/have left/VERB/leave .")
    assert "was" not in senses(tagger, "He was/AUX/be killed/VERB/kill by them .")
    assert senses(tagger, "He was/AUX/be an actor/NOUN .")["was"] == "verb.stative"
    assert (
        senses(tagger, "They found/VERB/find that he lied/VERB/lie .")["found"]
        != (senses(tagger, "They found/VERB/find a home/NOUN .")["found"])
    )


def test_multi_word_units(tagger):
    found = senses(tagger, "The primary/ADJ elections/NOUN/election took/VERB/take place/NOUN .")
    assert found == {"primary elections": "noun.act", "took place": "verb.change"}


def test_a_name_that_wordnet_lacks_takes_its_entity_s_kind(tagger):
    found = senses(tagger, "the Airbus/PROPN A380/PROPN flew/VERB/fly", (1, 3, "PRODUCT"))
    assert found == {"Airbus A380": "noun.artifact", "flew": "verb.motion"}


def test_a_headline_is_not_one_long_name(tagger):
    found = senses(tagger, "Spider/PROPN Burrows/PROPN Through Tourist/PROPN Stomach/PROPN")
    assert (found["Spider"], found["Tourist"]) == ("noun.animal", "noun.person")


WORDS = "New/PROPN York/PROPN - & took/VERB/take place/NOUN of course/NOUN is/AUX/be 東京/X big/ADJ"


@given(st.lists(st.lists(st.sampled_from(WORDS.split()), max_size=8), max_size=4))
def test_a_sentence_is_tagged_alike_in_any_company(tagger, sentences):
    texts = [sentence(" ".join(words)) for words in sentences]
    alone = [tagger.tag([text])[0] for text in texts]
    assert [text.supersenses for text in tagger.tag(texts)] == [t.supersenses for t in alone]
    spans = tagger.tag([join(texts)])[0].supersenses
    assert spans == join(alone).supersenses
    assert all(first.end <= second.start for first, second in pairwise(spans))


def test_other_weights_than_the_recorded_ones_are_refused(tagger):
    with pytest.raises(FactmaskError, match="other than the recorded one"):
        open_tagger({"tagger": "contextual", "weights": ["0"]}, Environment())


def test_training_repeats_exactly():
    units = Units(LEXICON.frame([
        ("bank", word_class, ["noun.object", "noun.group"])
        for word_class in ("noun", "verb", "adj", "adv")
    ]))  # fmt: skip
    texts = [
        replace(sentence(f"{word} bank/NOUN"), supersenses=[Span(1, 2, label)])
        for word, label in [("river", "noun.object"), ("savings", "noun.group")]
    ]
    weights = fit(units, texts, [])
    assert weights.any() and (weights == fit(units, texts, [])).all()


def test_annotation_and_masks_do_not_depend_on_the_tagger_s_code():
    steps = ("factmask.steps.annotate", "factmask.annotation.spacy_backend", "factmask.steps.mask")
    tagging = fingerprint("factmask.annotation.contextual.tagger", "factmask.steps.train_tagger")
    shared = {name for name in fingerprint(*steps).keys() & tagging if "/annotation/" in name}
    assert shared == {"factmask/annotation/__init__.py", "factmask/annotation/text.py"}
