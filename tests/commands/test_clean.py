import json
import random
from pathlib import Path

import pandas as pd
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from sklearn.metrics import roc_auc_score

from factmask.api.cleaning import clean
from factmask.datasets import own
from factmask.datasets.own_settings import Layout
from factmask.errors import FactmaskError

ADDED = ["shortcut", "weight", "keep", "reason"]
LABELS = ["SUPPORTS", "REFUTES", "NOT ENOUGH INFO"]


def noise(count, labels=LABELS, seed=0):
    """Pairs whose texts say nothing of their labels."""
    draw = random.Random(seed)

    def text():
        return " ".join(f"w{draw.randrange(200)}" for _ in range(8))

    rows = [(text(), text(), draw.choice(labels)) for _ in range(count)]
    return pl.DataFrame(rows, ["claim", "evidence", "label"], orient="row")


def planted(frame, label, side="claim"):
    """With a word in 30% of one label's texts."""
    draw = random.Random(1)
    chosen = pl.Series([own == label and draw.random() < 0.3 for own in frame["label"]])
    text = pl.when(chosen).then("Frankly " + pl.col(side)).otherwise(side)
    return frame.with_columns(text.alias(side), planted=chosen)


def shuffled(frame):
    return frame.with_columns(pl.col("label").shuffle(seed=0))


def pairs(*rows):
    return pl.DataFrame(rows, ["claim", "evidence", "label"], orient="row")


@pytest.mark.parametrize(("side", "labels"), [("claim", LABELS), ("evidence", ["1", "0"])])
def test_a_planted_word_is_found_named_and_weighed_down(side, labels):
    cleaned = clean(planted(noise(1200, labels), labels[1], side))
    assert roc_auc_score(cleaned["planted"], cleaned["shortcut"]) > 0.95
    found, others = cleaned.filter("planted"), cleaned.filter(~pl.col("planted"))
    assert (found["reason"] == f"give-away phrase in the {side}: frankly").mean() > 0.9
    assert found["weight"].mean() < others["weight"].mean() / 3
    assert 0 < found["keep"].mean() < 0.4 and others["keep"].mean() > 0.95
    assert cleaned["shortcut"].is_between(0, 1).all() and cleaned["weight"].min() > 0


def test_the_weights_even_out_the_labels_within_bounds_unless_declined():
    frame = planted(noise(1200, ["a"] * 20 + ["b"] * 10 + ["c"]), "b")
    counts = dict(frame["label"].value_counts().rows())
    even, kept = (
        dict(clean(frame, keep_shares=keep).group_by("label").agg(pl.sum("weight")).rows())
        for keep in (False, True)
    )
    assert kept == pytest.approx(counts, abs=0.1) and sum(even.values()) == pytest.approx(
        1200, 1e-4
    )
    assert even["a"] == pytest.approx(even["b"], abs=0.1)
    assert even["c"] / counts["c"] == pytest.approx(5 * even["a"] / counts["a"], abs=0.01)


def test_shuffled_labels_give_nothing_away():
    cleaned = clean(shuffled(planted(noise(1200), "REFUTES")))
    assert cleaned[ADDED].unique().rows() == [(0, 1, True, "")]


def test_a_word_planted_in_real_claims(shared_data):
    real = pl.read_csv(shared_data / "counterfactual_snli/original/train.tsv", separator="\t")
    real = planted(
        real.select(claim="sentence2", evidence="sentence1", label="gold_label"), "neutral"
    )
    assert roc_auc_score(real["planted"], clean(real)["shortcut"]) >= 0.9
    assert clean(shuffled(real))["shortcut"].max() == 0


@pytest.mark.parametrize("side", ["claim", "evidence"])
def test_twins_do_not_give_each_other_away(side):
    """Each text occurs five times with its label, beside other texts."""
    twins = pl.concat([noise(150)] * 5)
    other = {"claim": "evidence", "evidence": "claim"}[side]
    assert clean(twins.with_columns(noise(750, seed=1)[other]))["shortcut"].max() == 0


def test_a_story_stays_in_one_fold():
    about = noise(60).select("label", topic=pl.format("topic{}", pl.int_range(60)))
    frame = pl.concat([about] * 15).hstack(noise(900, seed=1).drop("label"))
    frame = frame.with_columns(claim=pl.format("{} {}", "topic", "claim"))
    assert clean(frame)["shortcut"].mean() > 0.5
    assert clean(frame, story="topic")["shortcut"].max() == 0


def test_duplicates_conflicts_and_missing_labels():
    cleaned = clean(
        pairs(
            ("It rains.", "Wet.", "REFUTES"),
            ("It rains.", "Wet.", "supported"),
            ("it  RAINS", "wet", "SUPPORTS"),
            ("Tie", "", "SUPPORTS"),
            ("Tie", None, "REFUTES"),
            ("It is 1.5", "1.5", "SUPPORTS"),
            ("It is 15", "1.5", "REFUTES"),
            *(("It rains.", "Wet.", label) for label in (None, "-", "satire")),
        ),
        labels={"satire": "skip"},
    )
    assert cleaned["reason"].to_list() == [
        "conflicting label: index 1 has supported",
        "",
        "duplicate of index 1",
        "conflicting label: index 4 has REFUTES",
        "conflicting label: index 3 has supported",
        *("", "", "no label", "no label", "no label"),
    ]
    assert cleaned["keep"].arg_true().to_list() == [1, 5, 6]
    assert (cleaned["keep"] == (cleaned["weight"] > 0)).all()


def test_test_rows_are_scored_but_teach_nothing_and_stay():
    train = planted(noise(900), "REFUTES").with_columns(Split=pl.lit("train"))
    test = planted(noise(300, seed=1), "REFUTES").with_columns(Split=pl.lit("Test"))
    ours, theirs = (clean(pl.concat([train, rows])) for rows in (test, shuffled(test)))
    assert_frame_equal(ours[:900], theirs[:900])
    assert ours[900:]["weight", "keep"].unique().rows() == [(1, True)]
    assert ours[900:].filter("planted")["shortcut"].mean() > 0.7
    assert not clean(pl.concat([train, test]), split=False)[900:]["keep"].all()


def test_a_pandas_frame_keeps_its_index():
    frame = pd.DataFrame({"c": ["a", "b", "a"], "e": "x", "y": [1, 0, 1]}, index=[7, 7, 3])
    cleaned = clean(frame, claim="c", evidence="e", label="y", prefix="our_")
    assert cleaned[list(frame)].equals(frame) and cleaned["our_keep"].tolist() == [
        True,
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("frame", "message"),
    [
        (pairs(("a", "b", "yes"), ("c", "d", "Yes")), "only the label 'yes'"),
        (noise(3).clear(), "has no label"),
        (noise(101).with_columns(label=pl.int_range(101)), "index 100: there are over 100 labels"),
        (noise(9).with_columns(reason=1), "already has a column 'reason'.*prefix"),
        (noise(9).drop("label"), "no column 'label'"),
    ],
)
def test_what_cannot_be_cleaned_is_refused(frame, message):
    with pytest.raises(FactmaskError, match=message):
        clean(frame)


@pytest.mark.parametrize("output", ["out.csv", "out.jsonl", "out.parquet", "out.xlsx"])
def test_the_command_keeps_the_file_and_its_weights_can_be_trained_with(run, capsys, output):
    frame = planted(noise(400, ["SUPPORTS", "REFUTES"]), "REFUTES")
    frame = pl.concat([frame, frame[0]]).with_row_index("id")
    frame.write_ndjson("in.jsonl")
    run("clean", "in.jsonl", "--output", output)
    printed = capsys.readouterr().out
    assert "phrase in the claim: frankly" in printed and "Duplicate" in printed
    read = own.read_pairs({"train": Path(output)}, Layout(columns={"weight": "weight"}))
    assert [pair.weight for pair in read] == clean(frame)["weight"].to_list()
    if output == "out.jsonl":
        written = pl.read_ndjson(output)
        assert written.columns == [*frame.columns, *ADDED]
        assert written[frame.columns].rows() == frame.rows()
        assert written[-1, "reason"] == "duplicate of line 1"


def test_the_command_reads_named_columns_and_never_overwrites_its_input(run, capsys):
    rows = [
        {"q": {"text": "a"}, "doc": ["x"], "y": n % 2, "fold": f, "t": 1}
        for n, f in enumerate("aab")
    ]
    rows[2]["fold"] = "dev"
    Path("in.jsonl").write_text("\n".join(map(json.dumps, rows)))
    named = ["--claim", "q.text", "--evidence", "doc", "--label", "y", "--story", "t"]
    run("clean", "in.jsonl", *named, "--split", "fold", "--prefix", "c_", "-o", "out.csv")
    assert pl.read_csv("out.csv")["c_keep"].to_list() == [False, False, True]
    assert "No shortcut found" in capsys.readouterr().out
    with pytest.raises(SystemExit, match="is also an input"):
        run("clean", "in.jsonl", *named, "-o", "in.jsonl")


def test_the_command_says_when_weights_cannot_help(run, capsys):
    frame = noise(200, ["yes", "no"])
    frame.with_columns(claim=pl.format("{} {}", "label", "claim")).write_csv("in.csv")
    run("clean", "in.csv", "-o", "out.csv")
    assert "Nearly every row with the label no is given away" in capsys.readouterr().out
