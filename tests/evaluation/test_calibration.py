import numpy as np
import pytest
from scipy.special import softmax

import factmask
from factmask.evaluation.calibration import (
    best_temperature,
    calibration_error,
    reliability,
    tempered,
)


def test_a_planted_temperature_is_found_and_undone():
    rng = np.random.default_rng(0)
    logits = rng.normal(size=(5000, 3))
    gold = rng.multinomial(1, softmax(logits, axis=1)).argmax(axis=1)
    overconfident = softmax(3 * logits, axis=1).astype(np.float32)
    temperature = best_temperature(overconfident, gold, np.ones(len(gold)))
    calibrated = tempered(overconfident, temperature)
    assert temperature == pytest.approx(3, rel=0.1)
    assert (calibrated.argmax(axis=1) == overconfident.argmax(axis=1)).all()
    before, after = (calibration_error(reliability(p, gold)) for p in (overconfident, calibrated))
    assert before > 20 and after < 3


def test_a_few_right_answers_or_certain_ones_sharpen_nothing():
    gold, weights = np.array([0, 1, 0, 1]), np.ones(4)
    certain = np.eye(2, dtype=np.float32)[gold]
    assert best_temperature(0.8 * certain + 0.1, gold, weights) > 1
    assert best_temperature(certain, gold, weights) == 1


def test_the_error_weighs_each_tenth_by_its_pairs():
    probabilities = np.array([[1, 0], [1, 0], [0, 1], [0.55, 0.45]], np.float32)
    bins = reliability(probabilities, np.zeros(4, int))
    assert calibration_error(bins) == pytest.approx((100 + 45) / 4)


def test_any_model_can_be_calibrated_on_a_users_pairs():
    def sure(pairs):
        return [0.99] * len(pairs)

    pairs, gold = [("a", "b")] * 400, ["entailment"] * 300 + ["neutral"] * 100
    model = factmask.Model(sure, labels="supported", temperature=2)
    calibrated = factmask.Model(
        sure, labels="supported", temperature=model.best_temperature(pairs, gold)
    )
    assert calibrated.predict("a", "b").probabilities["SUPPORTS"] == pytest.approx(0.75, abs=0.01)
    with pytest.raises(factmask.FactmaskError, match="not in the label space binary"):
        factmask.Model(sure, labels="binary").best_temperature(pairs, gold)
    with pytest.raises(factmask.FactmaskError, match="above 0"):
        factmask.Model(sure, temperature=0)
