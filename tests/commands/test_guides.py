"""The tutorial and the guides, run as they are written."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import polars as pl
import pytest

ROOT = Path(__file__).parents[2]


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text()
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def command(project, line):
    arguments = [sys.executable, "-m", *shlex.split(line)]
    done = subprocess.run(
        arguments, cwd=project.root, env=project.environ, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


@pytest.fixture(scope="module")
def tutorial(finished, tmp_path_factory):
    """It runs over the finished demo, which spares the jobs that the two share."""
    project = finished.copy(tmp_path_factory.mktemp("tutorial") / "project")
    shutil.copytree(ROOT / "examples", project.root, dirs_exist_ok=True)
    project.lines = "".join(blocks("tutorial.md", "sh")).replace("\\\n", "").splitlines()
    project.output = "".join(command(project, line) for line in project.lines)
    return project


def test_the_pages_show_the_example_files():
    assert blocks("tutorial.md", "yaml")[0] in (ROOT / "examples/shops.yaml").read_text()
    assert blocks("own-masks.md", "python")[0] == (ROOT / "examples/shared_nouns.py").read_text()


def test_the_tutorial_ends_with_a_matrix_and_predictions(tutorial):
    matrix = pl.read_csv(tutorial.results / "matrix.csv")
    assert matrix.columns == ["method", "mask", "train", "shops", "fnc"]
    assert matrix["mask", "train"].rows() == [
        (mask, train) for mask in ("oa_ner", "shared_nouns") for train in ("shops", "fnc")
    ]
    metrics = pl.read_csv(tutorial.results / "metrics.csv").filter(mask="shared_nouns")
    for train, target, metric in ("fnc", "shops", "accuracy"), ("shops", "fnc", "fnc_score"):
        value = metrics.filter(train=train, eval=target, metric=metric)["value"].item()
        cell = matrix.filter(mask="shared_nouns", train=train)[target].item()
        assert cell == pytest.approx(value, abs=0.006)
    described = json.loads((tutorial.results / "matrix.json").read_text())
    assert described["columns"]["fnc"] == {"metric": "fnc_score", "data": "sample"}
    assert "SAMPLE DATA" in tutorial.output.partition("Transfer matrix")[2]
    labelled = pl.read_csv(tutorial.root / "labelled.csv")
    assert labelled["ref"].to_list() == ["a1", "a2", "a3"]
    assert set(labelled["prediction"]) <= {"SUPPORTS", "REFUTES", "NOT ENOUGH INFO"}


def test_the_tutorial_finds_the_shortcut_and_probes_its_model(tutorial):
    cleaned = pl.read_csv(tutorial.root / "cleaned.csv")
    assert cleaned.columns[-4:] == ["shortcut", "weight", "keep", "reason"]
    assert cleaned.filter(pl.col("source").str.contains("never"))["shortcut"].min() > 0.5
    found = json.loads((tutorial.root / "probe/probe.json").read_text())
    assert 0 < found["accuracy"] <= 100
    assert len(found["behaviour"]) == 8


@pytest.mark.parametrize(
    ("file", "old", "new", "expected"),
    [
        ("shared_nouns.py", "Each noun", "Every noun", set()),
        ("shared_nouns.py", '"PROPN"', '"VERB"', {"fnc/shared_nouns", "shops/shared_nouns"}),
        ("shops.csv", "bakery", "winery", {"shops/oa_ner", "shops/shared_nouns"}),
    ],
)
def test_an_edit_reruns_exactly_what_it_affects(tutorial, tmp_path, file, old, new, expected):
    project = tutorial.copy(tmp_path / "project")
    project.edit(file, old, new)
    (run,) = (line for line in tutorial.lines if line.startswith("factmask run"))
    plan = command(project, f"{run} --dry-run")
    assert set(re.findall(r"output: results/masked/(\S+)\.parquet", plan)) == expected
    assert set(re.findall(r"output: results/models/da/(\S+)/seed1", plan)) == expected


def test_the_python_guide(tutorial, monkeypatch):
    pytest.importorskip("datasets")
    monkeypatch.chdir(tutorial.root)
    names = {}
    exec("".join(blocks("python.md", "python")), names)
    assert names["masked"].claim == "person-c1 visited location-c1 ."
    assert list(names["masked_set"]["statement"]) == names["masked_frame"]["statement"].to_list()
    assert names["labelled"].equals(pl.read_csv("labelled.csv"))
