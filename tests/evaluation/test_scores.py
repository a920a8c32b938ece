import polars as pl
import pytest
from support.scores import plan, predictions

from factmask.errors import FactmaskError
from factmask.evaluation.results import Results, with_verdicts
from factmask.evaluation.scores import Basis, score_files

GOLD = ["agree", "agree", "discuss", "unrelated"]


@pytest.fixture
def score(tmp_path):
    def scored(runs, ids="abcd"):
        """`runs` has each one's mask and answers."""
        files = [
            predictions(tmp_path / str(n), GOLD, answers, ids, labels="fnc")
            for n, (_, answers) in enumerate(runs)
        ]
        cells = [
            {"method": "da", "mask": mask, "train": "fever", "eval": "fnc", "seed": seed}
            for seed, (mask, _) in enumerate(runs)
        ]
        return Results(*score_files(files, cells, 100), plan().design)

    return scored


def test_mean_and_spread_over_seeds(score):
    intervals = score([("m", GOLD), ("m", ["agree"] * 4)]).intervals
    assert intervals.filter("official")["metric"].to_list() == ["fnc_score"]
    row = intervals.filter(metric="accuracy").row(0, named=True)
    assert (row["seeds"], row["mean"], row["sd"]) == pytest.approx((2, 75, 50 / 2**0.5))
    assert 0 <= row["low"] < 75 < row["high"] <= 100


def test_label_scores_and_confusions(score):
    scores = score([("m", ["agree", "discuss", "discuss", "discuss"])]).scores
    by_label = {m: scores.filter(metric=m)["value"].to_list() for m in ("pairs", "precision", "f1")}
    assert by_label == {
        "pairs": [2, 0, 1, 1],
        "precision": [100, None, pytest.approx(100 / 3), None],
        "f1": [pytest.approx(200 / 3), None, 50, 0],
    }
    assert scores.filter(metric="count", value=1).select("label", "prediction").rows() == [
        ("agree", "agree"),
        ("agree", "discuss"),
        ("discuss", "discuss"),
        ("unrelated", "discuss"),
    ]


def test_runs_get_the_same_resamples_whether_scored_together_or_apart(score):
    runs = [("m", GOLD), ("m", ["agree", *GOLD[:3]]), ("m", GOLD)]
    beside = score([("other", GOLD), *runs]).intervals
    assert beside.filter(mask="m").equals(score(runs).intervals)


def test_runs_on_different_pairs_are_not_paired(score):
    parts = [vars(score([("m", GOLD)], ids).basis) for ids in ("abcd", "abdc")]
    with pytest.raises(FactmaskError, match="not all of the same pairs"):
        Basis.of(parts)


def test_verdicts_follow_holm_within_each_family():
    rows = [("a", 1, 0.01), ("b", -1, 0.04), ("a", 1, 0.04), ("a", 1, 0.5), ("a", 9, None)]
    differences = pl.DataFrame(rows, ["family", "difference", "p"], orient="row")
    tests = with_verdicts(differences.with_columns(doubt=None), 0.95)
    assert tests["verdict"].to_list() == ["better", "worse", "unclear", "unclear", "no verdict"]
    assert tests["p_holm"].to_list()[:4] == pytest.approx([0.03, 0.04, 0.08, 0.5])
