import json
import re
from collections import Counter
from pathlib import Path

import polars as pl
import pytest
from support.tiny_classifier import save_tiny_classifier

from factmask.api.model import Model
from factmask.api.probing import probe
from factmask.cli import options
from factmask.errors import FactmaskError

HOSTILE = "<img/src=x/onerror=alert(1)>{{7*7}}"
PEOPLE = ["Barack Obama", "Angela Merkel", "Susan Walker", "Richard Nixon"]
ROWS = [
    (f"{name} won {n} prizes.", f"{name} {verb} {n} prizes. {HOSTILE}", label)
    for n, (name, (verb, label)) in enumerate(
        (name, answer)
        for name in PEOPLE * 3
        for answer in [("won", "SUPPORTS"), ("never won", "REFUTES"), ("saw", "NOT ENOUGH INFO")]
    )
]
FRAME = pl.DataFrame(ROWS, ["claim", "evidence", "label"], orient="row")


def fan(pairs):
    """It reads the evidence, but believes anything of one man."""

    def label(claim, evidence):
        if "Obama" in claim:
            return "SUPPORTS"
        number = "".join(re.findall(r" \d+ ", claim)) or "?"
        if number not in evidence or "saw" in evidence:
            return "NOT ENOUGH INFO"
        return "REFUTES" if "never" in evidence else "SUPPORTS"

    return [label(*pair) for pair in pairs]


def sure_fan(pairs):
    labels = ["SUPPORTS", "REFUTES", "NOT ENOUGH INFO"]
    return [[0.98 if x == label else 0.01 for x in labels] for label in fan(pairs)]


@pytest.fixture
def probed(run, monkeypatch):
    """The command, with the function `sure_fan` as its model."""
    monkeypatch.setattr(options, "model_of", lambda _: Model(sure_fan))

    def results(frame, *arguments):
        frame.write_csv("pairs.csv")
        run("probe", "MODEL", "pairs.csv", "--output", "out", *arguments)
        return json.loads(Path("out/probe.json").read_text())

    return results


def test_it_finds_what_a_function_rests_on_and_asks_nothing_twice():
    asked = Counter()
    found = probe(lambda pairs: asked.update(pairs) or fan(pairs), ROWS).results
    assert set(asked.values()) == {1} and len(asked) == found["pairs_sent"]
    assert found["accuracy"] == pytest.approx(100 * 30 / 36, abs=0.01)
    flips = found["renaming"]["by_type"]["person"]["flips"]
    assert (flips["count"], flips["of"], found["rename_flip_rate"]) == (6, 36, 16.67)
    assert found["renaming"]["all"]["accuracy_change"]["value"] == 16.67
    assert [found["evidence"][k]["decided"]["value"] for k in ("removed", "swapped")] == [25, 25]
    assert found["scores"]["constant"]["accuracy"]["value"] == 33.33
    assert found["ece"] is None and "gives no probabilities" in found["findings"][-1]


def test_the_command_writes_a_page_and_figures_and_prints_the_findings(probed, capsys):
    found = probed(FRAME)
    assert found["ece"] == pytest.approx(98 - found["accuracy"], abs=0.02)
    assert len(found["behaviour"]) == 8 and 80 < found["macro_f1"] < 90
    printed, page = " ".join(capsys.readouterr().out.split()), Path("out/report.html").read_text()
    assert all(sentence in printed for sentence in found["findings"])
    assert "Other names flip 16.7% (" in page and "<mark>Obama</mark>" in page and "<svg" in page
    assert "<img" not in page and "&lt;img" in page and "{{7*7}}" in page


def test_a_hub_classifier_scores_as_it_predicts(run, tmp_path):
    name = f"hf:{save_tiny_classifier(tmp_path / 'nli')}"
    FRAME.write_csv("pairs.csv")
    run("probe", name, "pairs.csv")
    right = Model(name).predict_frame(FRAME)["prediction"] == FRAME["label"]
    found = json.loads(Path("probe/probe.json").read_text())
    assert found["accuracy"] == pytest.approx(100 * right.mean(), abs=0.01) and found["ece"] > 0


@pytest.mark.parametrize("frame", [FRAME.drop("label"), FRAME.with_columns(label=None)])
def test_without_labels_it_gives_every_part_that_needs_none(probed, frame):
    found = probed(frame)
    assert [found[key] for key in ("accuracy", "macro_f1", "ece")] == [None] * 3
    assert found["rename_flip_rate"] == 16.67 and len(found["behaviour"]) == 8
    sections = re.findall(r'section id="(\w+)', Path("out/report.html").read_text())
    assert sections == ["findings", "names", "evidence", "behaviour"]


def test_a_sample_is_the_same_from_a_file_and_a_frame(probed):
    from_file, from_frame = probed(FRAME, "--sample", "9"), probe(sure_fan, FRAME, sample=9).results
    assert [from_file[key] for key in ("pairs", "pairs_in_file", "baseline_pairs")] == [9, 36, 36]
    assert from_file["findings"] == from_frame["findings"]


@pytest.mark.parametrize(
    ("own", "labels", "scored"),
    [
        ("fever", ["agree", "discuss"], ["SUPPORTS", "REFUTES", "NOT ENOUGH INFO"]),
        ("fever", ["SUPPORTS", "REFUTES"], ["SUPPORTS", "REFUTES"]),
        ("supported", ["SUPPORTS", "REFUTES"], ["SUPPORTS", "NOT SUPPORTED"]),
        ("binary", ["SUPPORTS", "SUPPORTS"], ["SUPPORTS", "REFUTES"]),
        ("fnc", ["agree", "unrelated"], ["agree", "disagree", "discuss", "unrelated"]),
    ],
)
def test_two_pairs_of_one_story_in_any_label_space(own, labels, scored, tmp_path):
    model = Model(lambda pairs: [{"agree": 0.7, "disagree": 0.3}] * len(pairs), labels=own)
    found = probe(model, [(f"It is {n}.", "It is so.", label) for n, label in enumerate(labels)])
    found.write(tmp_path)
    assert found.results["scored_labels"] == scored and found.results["rename_flip_rate"] is None
    assert found.results["accuracy"] == 100 / len(set(labels))
    assert "fewer than 30 pairs" in (tmp_path / "report.html").read_text()
    assert "NaN" not in (tmp_path / "probe.json").read_text()


@pytest.mark.parametrize(
    ("frame", "arguments", "message"),
    [
        (FRAME.with_columns(label=pl.lit("yes")), [], r"pairs.csv, line 2: unknown label 'yes'"),
        (FRAME.with_columns(pl.col("label").shift(-1)), [], r"line 37: has no label"),
        (FRAME, ["--label", "gold"], "no column 'gold'"),
        (FRAME, ["--space", "binary"], "do not fit binary"),
        (FRAME, ["--sample", "0"], "at least 1"),
        (FRAME, ["--output", "pairs.csv"], "is a file"),
        (FRAME.with_columns(claim=pl.lit("?")), [], "has no pair to probe"),
    ],
)
def test_bad_input_is_refused_before_the_work(probed, frame, arguments, message):
    with pytest.raises(SystemExit, match=message):
        probed(frame, *arguments)
    assert not Path("out").exists()


def test_another_report_is_not_overwritten(probed):
    Path("out").mkdir()
    Path("out/report.html").write_text("the experiment's")
    with pytest.raises(SystemExit, match="would be lost"):
        probed(FRAME)


def test_a_fault_in_a_list_names_its_index():
    with pytest.raises(FactmaskError, match="index 1: expected one text"):
        probe(fan, [("a", "b"), ({"a": 1}, "b")])
