import numpy as np
import polars as pl
import pytest

from factmask.datasets import fnc
from factmask.datasets.labels import LABEL_SPACES, STANCES
from factmask.datasets.pairs import dev_weights
from factmask.evaluation.metrics import all_metrics, confusion_matrix
from factmask.evaluation.predictions import prediction_frame
from factmask.models.interface import Task

FNC, FEVER = LABEL_SPACES["fnc"], LABEL_SPACES["fever"]


def scores(gold, predicted, space=FNC):
    return all_metrics(confusion_matrix(pl.Series(gold), pl.Series(predicted), space), space)


def test_the_fnc_score_is_not_symmetric():
    assert scores(["agree", "unrelated"], ["unrelated", "unrelated"])["fnc_score"] == 20
    assert scores(["unrelated", "unrelated"], ["agree", "unrelated"])["fnc_score"] == 50


def test_a_label_that_is_never_predicted_still_counts():
    found = scores(["agree", "disagree", "disagree", "unrelated"], ["agree"] * 3 + ["unrelated"])
    assert found == pytest.approx(
        {"accuracy": 50, "fnc_score": 100 * 1.75 / 3.25, "macro_f1": 100 * (0.5 + 0 + 1) / 3}
    )


def test_fevers_labels_are_sums_of_stances():
    pairs = pl.DataFrame({"id": ["1", "2"], "story": ["1", "2"], "label": ["discuss", "agree"]})
    probabilities = np.array([[0.4, 0, 0.3, 0.3], [0.1, 0.7, 0.1, 0.1]], np.float32)
    frame = prediction_frame(pairs, probabilities, FEVER)
    assert frame["gold"].to_list() == ["NOT ENOUGH INFO", "SUPPORTS"]
    assert frame["prediction"].to_list() == ["NOT ENOUGH INFO", "REFUTES"]


@pytest.mark.parametrize("space", [FNC, FEVER])
def test_early_stopping_uses_the_official_metric(space, tmp_path):
    rng = np.random.default_rng(0)
    pairs = pl.DataFrame({"id": "", "story": "", "label": rng.choice(STANCES, 200)})
    probabilities = rng.random((200, 4), np.float32)
    frame = prediction_frame(pairs, probabilities, space)
    reported = scores(frame["gold"], frame["prediction"], space)[space.official_metric]
    assert Task("", pairs, pairs, space, tmp_path).dev_score(probabilities) == pytest.approx(
        reported
    )


def test_constant_answers_get_the_published_scores(shared_data):
    files = (shared_data / "fnc" / f"competition_test_{kind}.csv" for kind in ("stances", "bodies"))
    gold = [pair.label for pair in fnc.read_pairs(*files, "test")]
    unrelated, discuss = (scores(gold, [label] * len(gold)) for label in ("unrelated", "discuss"))
    found = (unrelated["fnc_score"], unrelated["accuracy"], discuss["fnc_score"])
    assert found == pytest.approx((39.37, 72.20, 43.89), abs=0.005)


def test_dev_is_scored_with_the_label_shares_that_the_data_had_before_it_was_drawn(tmp_path):
    train, dev = (pl.DataFrame({"label": ["agree"] * n + ["unrelated"] * n}) for n in (9, 1))
    always_agree = np.eye(4, dtype=np.float32)[[0, 0]]
    for crossing, accuracy in ({}, 50), ({"unrelated": 20}, 25):
        weights = dev_weights(train["label"], dev["label"], crossing)
        task = Task("", train, dev, LABEL_SPACES["fnc"], tmp_path, dev_weights=weights)
        assert task.dev_score(always_agree, "accuracy") == accuracy
        assert task.epoch_entry(1, 0, 0, "accuracy")["constant_score"] == 100 - accuracy
