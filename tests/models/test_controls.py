import re
from dataclasses import replace

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.models import toy_pairs, toy_setup, toy_task, views_of

from factmask.augmentation.distractors import Distractors
from factmask.augmentation.sentences import nearest_evidence, sentences_of
from factmask.masking.shared.tags import TAG_MARK
from factmask.training.networks import subsampled

lines = st.lists(st.sampled_from(["Ann", "sang\x1esing", "the", "sing", ".", "Oslo"]), min_size=1)
texts = st.lists(lines.map(" ".join), max_size=5).map("\n".join)


def frame(*pairs):
    return pl.DataFrame(pairs, dict.fromkeys(["claim", "evidence"], pl.String), orient="row")


def nearest(claim, evidence, count):
    return nearest_evidence(frame((claim, evidence)), count)["evidence"].item()


@given(st.lists(texts))
def test_sentences_lose_nothing(values):
    found = sentences_of(pl.Series(values, dtype=pl.String))
    assert ["\n".join(found.filter(text=n)["sentence"]) for n in range(len(values))] == values


def test_a_long_sentence_is_cut():
    sentences = sentences_of(pl.Series([" ".join(["word"] * 200) + " .\nEnd"]))["sentence"]
    assert [len(sentence.split()) for sentence in sentences] == [80, 80, 41, 1]


def test_the_nearest_sentences_keep_their_order():
    evidence = "It rained .\nAnn visits\x1evisit Oslo\nThe end is in the book .\nMr . Bo painted ."
    found = nearest("Bo painted the visited\x1evisit town", evidence, 2)
    assert found == "Ann visits\x1evisit Oslo\nMr . Bo painted ."
    assert nearest("Austria", "Australia is dry .\nAustria is not .", 1) == "Austria is not ."
    assert nearest("The cat is in", evidence, 1) == "It rained ."


def test_a_rare_word_outvotes_a_common_one():
    assert nearest("Ann sang", "Ann ran .\nAnn ate .\nShe sang .", 1) == "She sang ."


@given(st.lists(st.tuples(lines.map(" ".join), texts), max_size=5), st.integers(1, 3))
def test_a_pairs_sentences_do_not_depend_on_other_pairs(pairs, count):
    together = nearest_evidence(frame(*pairs), count)["evidence"].to_list()
    assert together == [nearest(*pair, count) for pair in pairs]


def padded(pairs, donor, most):
    both = pl.concat([frame(("", donor)), pairs], how="diagonal")
    return Distractors.draw(both, 1, most, seed=0).added_to(both)[1:]


def test_distractors_keep_the_evidence_and_ignore_the_label():
    pairs = toy_pairs(2000)
    found = padded(pairs, "Noise .\nNoise .", 4)
    assert found["evidence"].str.replace_all(r"\n?Noise \.\n?", "").equals(pairs["evidence"])
    added = found.group_by("label").agg(pl.col("evidence").str.count_matches("Noise").mean())
    assert added["evidence"].to_list() == pytest.approx([1.25] * 4, abs=0.2)


def test_a_distractor_never_shares_an_id_with_the_claim():
    found = padded(frame(*[(f"{TAG_MARK}person-c1", "Rain .")] * 20), f"{TAG_MARK}person-c1 .", 2)
    assert set(re.findall(r"person-\w+", " ".join(found["evidence"]))) == {"person-e1"}


def test_a_teacher_gets_the_same_distractors_whatever_its_lengths():
    train = toy_pairs(200).with_columns(pl.col("evidence") + " long" * 145)
    shorter = train.with_columns(pl.col("evidence").str.replace_all(" long", ""))
    task = replace(toy_task(None, train), teachers=[shorter])
    own, teachers = views_of(task, toy_setup(distractors=3))
    is_padded = own["evidence"] != train["evidence"]
    assert is_padded.any() and is_padded.equals(teachers["evidence"] != shorter["evidence"])


def test_blank_evidence_takes_and_gives_no_distractors():
    pairs = frame(*[("w1", "")] * 9)
    assert Distractors.draw(pairs, 9, 3, seed=0).added_to(pairs).equals(pairs)


@pytest.mark.parametrize(("balance", "ratio"), [(0, 1), (0.5, 3), (1, 9)])
def test_class_weights(balance, ratio):
    train = pl.concat([toy_pairs(90, labels=["agree"]), toy_pairs(10, labels=["discuss"])])
    [view] = views_of(toy_task(None, train), toy_setup(class_balance=balance))
    assert view["weight"].mean() == pytest.approx(1)
    assert view["weight"][-1] / view["weight"][0] == pytest.approx(ratio)


def test_a_subsample_has_the_same_rows_under_every_mask():
    task = toy_task(None, toy_pairs(600).with_row_index())
    task = replace(task, teachers=[task.train.with_columns(claim=pl.lit("masked"))])
    small = subsampled(task, 60)
    assert (len(small.train), len(small.dev)) == (60, 100)
    assert small.teachers[0]["index"].equals(small.train["index"])
    assert subsampled(task, 601) is task
