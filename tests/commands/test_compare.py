"""From two files, in other layouts and label spaces, to an answer."""

import json
import re
import subprocess
import sys
from pathlib import Path

import polars as pl
import pytest
import yaml

from factmask.workflow.comparison import names_of

SHOPS = pl.read_csv(Path(__file__).parents[2] / "examples" / "shops.csv")
NLI = {"correct": "entailment", "wrong": "contradiction", "unclear": "neutral"}


def write_files(folder):
    SHOPS.select(
        premise="source", hypothesis="statement", label=pl.col("verdict").replace(NLI)
    ).write_csv(folder / "First one.csv")
    two_labels = SHOPS.filter(pl.col("verdict") != "unclear")
    two_labels.select(
        claim="statement", evidence=pl.concat_list("source"), label=pl.col("verdict") == "correct"
    ).write_ndjson(folder / "second.jsonl")
    return [
        "First one.csv",
        "second.jsonl",
        "--output",
        "out",
        "--labels",
        "true=supports,false=refutes",
    ]


def test_two_files_give_the_answer_and_the_whole_report(tmp_path):
    def factmask(*arguments):
        command = [sys.executable, "-m", "factmask", *arguments]
        return subprocess.check_output(command, cwd=tmp_path, stderr=subprocess.STDOUT, text=True)

    arguments = [*write_files(tmp_path), "--seeds", "1", "--vectors", "en_core_web_md"]
    output, results = factmask("compare", *arguments), tmp_path / "out" / "results"
    assert len(output.splitlines()) < 100 and "The domains share text" in output
    assert (results / "report.txt").read_text() in output
    matrix = pl.read_csv(results / "matrix.csv")
    assert matrix.columns[3:] == ["first_one", "second"] and len(matrix) == 2 * (5 + 4)
    assert set(matrix["method"]) == {"da", "constant", "claim_only", "word_overlap", "robust"}
    assert r"first\_one" in (results / "matrix.tex").read_text()
    page = re.sub("base64,[^>]*|sha256-[^>]*", "", (results / "report.html").read_text())
    assert not re.search("FEVER|FNC", page + output)
    assert not list((tmp_path / "out").glob("resources/f*"))
    assert "Nothing to be done" in factmask(*output.splitlines()[-1].split("factmask ")[1].split())


def test_a_dry_run_leaves_the_config_and_keeps_an_edited_one(run, tmp_path, capsys):
    arguments = ["compare", *write_files(tmp_path), "--dry-run"]
    run(*arguments)
    config = tmp_path / "out" / "config.yaml"
    values = yaml.safe_load(config.read_text())
    assert (values["seeds"], values["vectors"]) == ([1, 2, 3], "en_core_web_lg")
    assert "quick preset" in capsys.readouterr().err
    run(*arguments)
    config.write_text("seeds: [7]")
    run(*arguments)
    assert [file.read_text() for file in config.parent.glob("config.*.yaml")] == ["seeds: [7]"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["second.jsonl"], "unknown label 'False'.*--labels"),
        (["second.jsonl", "./second.jsonl"], "named twice"),
        (["none.csv"], "none.csv is not a file"),
        (["second.jsonl", "--claim", "a", "--claim", "b"], "once for all files"),
        (["second.jsonl", "--labels", "true=agree,false=agree"], "only the label agree"),
    ],
)
def test_a_fault_stops_it_before_anything_is_written(run, tmp_path, arguments, message):
    write_files(tmp_path)
    with pytest.raises(SystemExit, match=message):
        run("compare", *arguments, "--output", "out")
    assert not (tmp_path / "out").exists()


def test_each_file_gets_a_name_of_its_own():
    files = ["a/train.tsv", "b/train.tsv", "fever.jsonl.gz", "2024.csv", "x.csv", "x_dev.csv"]
    assert names_of(list(map(Path, files))) == [
        "a",
        "b",
        "data_fever",
        "data_2024",
        "x",
        "x_dev_set",
    ]
    assert names_of([Path("a/é.csv"), Path("a/é.tsv")]) == ["a_1", "a_2"]


def test_nested_texts_are_masked_where_they_are(run, tmp_path):
    row = {
        "pair": {"claim": "Obama spoke.", "by": [{"text": "Obama left."}, {"text": "It rained."}]}
    }
    (tmp_path / "a.jsonl").write_text(json.dumps(row))
    pl.DataFrame([row]).write_parquet(tmp_path / "a.parquet")
    for name, reader in ("a.jsonl", pl.read_ndjson), ("a.parquet", pl.read_parquet):
        columns = ["--claim", "pair.claim", "--evidence", "pair.by.text"]
        run("mask", name, "--mask", "basic_ner", *columns, "--output", f"out-{name}")
        assert reader(f"out-{name}")["pair"].item() == {
            "claim": "person spoke .",
            "by": [{"text": "person left . It rained ."}, {"text": ""}],
        }


def test_a_column_of_splits_can_be_ignored(run, tmp_path):
    SHOPS.select(
        claim="statement",
        evidence="source",
        label=pl.col("verdict").replace(NLI),
        split=pl.lit("test"),
    ).write_csv("a.csv")
    with pytest.raises(SystemExit, match=r"gives no train pairs.*--split none"):
        run("compare", "a.csv", "-n", "-o", "out")
    run("compare", "a.csv", "-n", "-o", "out", "--split", "none")
    assert "split: false" in (tmp_path / "out" / "config.yaml").read_text()


def test_the_file_of_bodies_is_never_an_output(run, tmp_path):
    (tmp_path / "stances.csv").write_text("Headline,Body ID\nC,1")
    (tmp_path / "bodies.csv").write_text("Body ID,articleBody\n1,E")
    with pytest.raises(SystemExit, match="is also an input"):
        run("mask", "stances.csv", "--mask", "lexicalized", "-o", "bodies.csv")
