from pathlib import Path

import numpy as np
import polars as pl
import pytest
from scipy.stats import ttest_rel
from sklearn.metrics import accuracy_score, f1_score

LABELS = ["SUPPORTS", "REFUTES", "NOT ENOUGH INFO"]


@pytest.fixture
def answers():
    rng = np.random.default_rng(0)
    gold = rng.choice(LABELS, 400)
    systems = {"old": 0.5, "twin": 0.5, "new": 0.8}
    right = {name: rng.random(400) < share for name, share in systems.items()}
    columns = {name: np.where(right[name], gold, rng.choice(LABELS, 400)) for name in systems}
    return pl.DataFrame({"label": gold, **columns})


def scored(run, frame, *options):
    frame.write_csv("in.csv")
    run("score", "in.csv", "-o", "out.csv", *options)
    return pl.read_csv("out.csv").rows_by_key(["system", "metric"], named=True, unique=True)


def test_scores_and_tests_agree_with_other_libraries(run, answers, capsys):
    found = scored(run, answers, "--prediction", "old", "twin", "--prediction", "new")
    gold, new = answers["label"], found["new", "accuracy"]
    assert new["value"] == pytest.approx(100 * accuracy_score(gold, answers["new"]))
    f1 = 100 * f1_score(gold, answers["new"], average="macro")
    assert found["new", "macro_f1"]["value"] == pytest.approx(f1, abs=1e-3)
    paired = ttest_rel(*((answers[name] == gold).cast(float) for name in ("twin", "old")))
    twin = found["twin", "accuracy"]
    bounds = [twin["difference_low"], twin["difference_high"]]
    assert bounds == pytest.approx(100 * np.array(paired.confidence_interval()), abs=0.4)
    assert (twin["verdict"], new["verdict"], new["reference"]) == ("unclear", "better", "old")
    assert f"{new['value']:.1f} ({new['low']:.1f} to {new['high']:.1f})" in capsys.readouterr().out


def test_copies_of_a_pair_do_not_narrow_the_interval(run, answers):
    def width(frame, *options):
        row = scored(run, frame, "--prediction", "old", *options)["old", "accuracy"]
        return row["high"] - row["low"]

    copies = pl.concat([answers.with_columns(text=pl.format("claim {}", pl.row_index()))] * 4)
    alone = pytest.approx(width(answers), rel=0.1)
    assert width(copies.rename({"text": "claim"})) == alone
    assert width(copies, "--story", "text") == alone
    assert 2 * width(copies) == alone


def test_labels_are_mapped_and_coarser_predictions_set_the_space(run, capsys):
    frame = pl.DataFrame({"gold": ["1", "0", "0", "-"], "prediction": ["yes", "no", "yes", ""]})
    maps = ["--labels", "1=agree,0=disagree", "--model-labels", "yes=SUPPORTS,no=unsupported"]
    found = scored(run, frame, "--label", "gold", *maps)["prediction", "accuracy"]
    assert found["value"] == pytest.approx(200 / 3, abs=1e-3) and "fewer than" in found["doubt"]
    said = capsys.readouterr().err
    assert "skipped 1 rows" in said and "scored in supported" in said


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--prediction", "b"], "line 2, column b: unknown label 'maybe'.*--model-labels"),
        (["--prediction", "c"], "no column 'c'"),
        (["--prediction", "a", "--claim", "text"], "no column 'text'"),
        (["--prediction", "a", "A"], "different columns"),
        (["--prediction", "a", "--space", "binary"], "do not all fit"),
        (["--prediction", "a", "-o", "in.csv"], "is also an input"),
    ],
)
def test_faults_are_explained(run, options, message):
    Path("in.csv").write_text("label,a,b\nSUPPORTS,neutral,maybe\n")
    with pytest.raises(SystemExit, match=message):
        run("score", "in.csv", *options)
