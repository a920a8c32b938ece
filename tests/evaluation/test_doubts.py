import numpy as np
import pytest

from factmask.evaluation.doubts import doubts_of

SOUND, ONE_ANSWER = [[40, 10], [20, 30]], [[50, 0], [50, 0]]


@pytest.mark.parametrize(
    ("confusion", "about", "doubt"),
    [
        (SOUND, {"beats_constant": True}, None),
        (SOUND, {"beats_constant": None}, None),  # a model of the first release
        (SOUND, {"beats_constant": False}, "the model does no better than a constant on dev"),
        (ONE_ANSWER, {}, "the model gives one answer"),
        ([[500, 1], [499, 0]], {}, "the model gives one answer"),
        ([[995, 0], [0, 5]], {}, None),
        (ONE_ANSWER, {"model": "constant", "beats_constant": False}, None),
        ([[60, 40], [0, 0]], {}, "the test set has one label"),
        ([[5, 1], [2, 4]], {}, "the test set has fewer than 30 pairs"),
    ],
)
def test_what_speaks_against_a_score(confusion, about, doubt):
    assert doubts_of(np.array(confusion), about) == doubt
