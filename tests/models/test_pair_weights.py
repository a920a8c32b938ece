"""Every trained model follows a data set's weights."""

from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from support.models import fitted, toy_pairs, toy_setup, toy_task, toy_vectors, views_of
from support.tiny_encoder import save_tiny_encoder

from factmask.errors import FactmaskError
from factmask.models import registry
from factmask.models.interface import Setup, model_of
from factmask.training import methods

SAME = pl.DataFrame({"label": ["agree", "agree", "disagree"] * 32, "claim": "w1", "evidence": "w2"})


def weighted(pairs, **by_label):
    return pairs.with_columns(weight=pl.col("label").replace_strict(by_label, default=1.0))


@pytest.mark.parametrize("model", sorted({*registry.names()} - {"allennlp"}))
def test_the_heavier_label_wins_over_the_commoner(tmp_path, model):
    known = registry.Method(model=model, settings={}).settings
    small = {"epochs": 3, "hidden_size": 16, "precision": "float32", "learning_rate": 0.03}
    small |= {"keep": "last", "batch_size": 16}
    if "encoder" in known:
        small["encoder"] = str(save_tiny_encoder(tmp_path / "encoder"))
    method = registry.Method(model=model, settings={k: small[k] for k in small.keys() & known})
    setup, answers = Setup(method.typed_settings, toy_vectors(), 1, "cpu"), []
    for weight in (1.0, 20.0):
        task = toy_task(tmp_path / str(weight), weighted(SAME, disagree=weight))
        arrays, _ = methods.train(method, task, setup)
        answers.append(model_of(method).load(arrays, setup).predict(SAME[0]).argmax())
    assert answers == [0, 1]


def test_allennlp_refuses_weights(tmp_path):
    with pytest.raises(FactmaskError, match="cannot weigh pairs"):
        fitted(toy_task(tmp_path, weighted(SAME, disagree=2.0)), toy_setup(model="allennlp"))


def test_a_pair_of_weight_0_is_as_good_as_absent_and_the_scale_is_free(tmp_path):
    pairs, setup = toy_pairs(64), toy_setup(epochs=1, class_balance=0.5, teachers=["oa_ner"])
    others = pairs.filter(pl.col("label") != "agree")
    given = weighted(pairs, agree=0.0).with_columns(pl.col("weight") * 2.0**1020)
    ours, theirs = (
        fitted(replace(toy_task(tmp_path / str(len(train)), train), teachers=[train]), setup)[0]
        for train in (given, others)
    )
    np.testing.assert_equal(ours, theirs)


def test_class_balance_evens_out_the_labels_weights(tmp_path):
    task = toy_task(tmp_path, weighted(SAME, disagree=7.0))
    (view,) = views_of(task, toy_setup(class_balance=1))
    assert view.group_by("label").agg(pl.sum("weight"))["weight"].to_list() == pytest.approx(
        [48] * 2
    )
