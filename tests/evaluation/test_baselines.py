import subprocess
import sys

import numpy as np
import polars as pl
import pytest
from safetensors import numpy as safetensors
from support.models import toy_pairs, toy_vectors

from factmask.datasets.labels import LABEL_SPACES, STANCES
from factmask.models.interface import Setup, Task, model_of
from factmask.models.registry import Method
from factmask.models.word_overlap.model import overlap
from factmask.training import methods

BASELINES = ["constant", "claim_only", "word_overlap"]


def pairs(*rows):
    schema = dict.fromkeys(["label", "claim", "evidence"], pl.String)
    return pl.DataFrame(rows, schema, orient="row")


def trained(name, train, labels="fnc", **settings):
    method = Method(model=name, settings=settings)
    setup = Setup(method.typed_settings, toy_vectors(), 1, "cpu")
    weights, _ = methods.train(method, Task("", train, train, LABEL_SPACES[labels], None), setup)
    return model_of(method).load(safetensors.load(safetensors.save(weights)), setup)


def answers(model, frame):
    return [STANCES[n] for n in model.predict(frame).argmax(axis=1)]


@pytest.mark.parametrize("name", BASELINES)
def test_any_pairs_get_probabilities_whatever_stands_beside_them(name):
    model = trained(name, toy_pairs(50, labels=("agree", "unrelated")))
    odd = pairs(("agree", "", ""), ("agree", "w1 w2", "w2"), ("agree", "unseen .", "w1 " * 2000))
    found = model.predict(odd)
    assert found.dtype == np.float32 and found.sum(axis=1) == pytest.approx(1)
    assert np.vstack([model.predict(odd[n]) for n in range(3)]) == pytest.approx(found)
    assert model.predict(pairs()).shape == (0, 4)


def test_the_best_constant_depends_on_the_metric():
    train = pairs(*[("unrelated", "", "")] * 7, *[("agree", "", "")] * 3)
    assert answers(trained("constant", train), train[0]) == ["agree"]
    assert answers(trained("constant", train, "fever"), train[0]) == ["discuss"]  # not enough info
    assert answers(trained("constant", train, stance="disagree"), train[0]) == ["disagree"]


def test_claim_only_learns_word_order_and_never_reads_the_evidence():
    train = pairs(*[("agree", "dog bites man", "yes"), ("disagree", "man bites dog", "no")] * 20)
    model = trained("claim_only", train)
    swapped = train.with_columns(pl.col("evidence").reverse())
    assert answers(model, swapped) == train["label"].to_list()
    assert (model.predict(swapped) == model.predict(train)).all()


def test_overlap_is_the_share_of_the_claims_content_words():
    frame = pairs(
        ("", "The Cat cat is on a mat .", "the cat is here ."),
        ("", "It is .", "It is ."),
        ("", "mat", "the cat is here ."),
        ("", "mat", "mat"),
    )
    assert overlap(frame).toarray().ravel().tolist() == [0.5, 0, 0, 1]


def test_word_overlap_carries_over_to_new_words_and_coarse_labels():
    train = pairs(*[("SUPPORTS", "cat", "a cat"), ("NOT ENOUGH INFO", "cat", "a dog")] * 20)
    found = trained("word_overlap", train, "fever").predict(
        pairs(("", "moon", "the moon"), ("", "moon", "the sun"))
    )
    assert LABEL_SPACES["fever"].probabilities(found).argmax(axis=1).tolist() == [0, 2]


def test_baselines_import_no_torch():
    modules = ", ".join(f"factmask.models.{name}.model" for name in BASELINES)
    code = f"import sys, factmask.steps.train, factmask.steps.predict, {modules};"
    assert subprocess.call([sys.executable, "-c", code + "sys.exit('torch' in sys.modules)"]) == 0
