from factmask.datasets.pairs import Pair
from factmask.diagnosis.overlap import shared_with


def pairs(*texts):
    return [Pair("", "", "", "agree", claim, [evidence]) for claim, evidence in texts]


def test_shared_text_is_counted_whatever_its_case_and_punctuation():
    train = pairs(("A cat.", "It sat."), ("A dog.", "It ran."), ("", ""))
    test = pairs(("a CAT", "It sat!"), ("A cat.", "It ran."), ("A dog", "New."), ("New.", ""))
    assert shared_with(train, test) == {
        "pairs": 4,
        "claim": 3,
        "evidence": 2,
        "either": 3,
        "both": 1,
    }
