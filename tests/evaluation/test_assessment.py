import polars as pl
import pytest

from factmask.datasets.labels import LABEL_SPACES
from factmask.errors import FactmaskError
from factmask.evaluation.assessment import Assessment, with_verdicts
from factmask.evaluation.settings import StatisticsSettings

GOLD = ["agree", "agree", "discuss", "unrelated"]


def assess(runs, ids="abcd"):
    """`runs` has each one's mask and answers."""
    frames = [
        pl.DataFrame(
            {"id": list(ids if n else "abcd"), "story": list("abcd"), "gold": GOLD}
        ).with_columns(prediction=pl.Series(answers))
        for n, (_, answers) in enumerate(runs)
    ]
    cells = [
        {"method": "da", "mask": mask, "train": "fever", "eval": "fnc", "seed": seed}
        for seed, (mask, _) in enumerate(runs)
    ]
    return Assessment(frames, cells, LABEL_SPACES["fnc"], StatisticsSettings(resamples=100))


def test_mean_and_spread_over_seeds():
    intervals = assess([("m", GOLD), ("m", ["agree"] * 4)]).intervals()
    assert intervals.filter("official")["metric"].to_list() == ["fnc_score"]
    row = intervals.filter(metric="accuracy").row(0, named=True)
    assert (row["seeds"], row["mean"], row["sd"]) == pytest.approx((2, 75, 50 / 2**0.5))
    assert 0 <= row["low"] < 75 < row["high"] <= 100


def test_label_scores_and_confusions():
    assessment = assess([("m", ["agree", "discuss", "discuss", "discuss"])])
    assert assessment.label_scores().select("pairs", "precision", "recall", "f1").rows() == [
        pytest.approx((2, 100, 50, 200 / 3)),
        (0, None, None, None),
        pytest.approx((1, 100 / 3, 100, 50)),
        (1, None, 0, 0),
    ]
    assert assessment.confusions().filter(count=1).select("gold", "prediction").rows() == [
        ("agree", "agree"),
        ("agree", "discuss"),
        ("discuss", "discuss"),
        ("unrelated", "discuss"),
    ]


def test_another_mask_leaves_the_intervals_as_they_were():
    runs = [("m", GOLD), ("m", ["agree", *GOLD[:3]]), ("m", GOLD)]
    beside = assess([("other", GOLD), *runs]).intervals()
    assert beside.filter(mask="m").equals(assess(runs).intervals())


def test_runs_on_different_pairs_are_not_paired():
    with pytest.raises(FactmaskError, match="not all of the same pairs"):
        assess([("m", GOLD), ("m", GOLD)], ids="abdc")


def test_verdicts_follow_holm_within_each_family():
    rows = [("a", 1, 0.01), ("b", -1, 0.04), ("a", 1, 0.04), ("a", 1, 0.5), ("a", 9, None)]
    differences = pl.DataFrame(rows, ["family", "difference", "p"], orient="row")
    tests = with_verdicts(differences.with_columns(doubt=None), 0.95)
    assert tests["verdict"].to_list() == ["better", "worse", "unclear", "unclear", "no verdict"]
    assert tests["p_holm"].to_list()[:4] == pytest.approx([0.03, 0.04, 0.08, 0.5])
