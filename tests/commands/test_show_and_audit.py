from pathlib import Path

import polars as pl
import pytest

PAIR = "Barack Obama visited Paris.", "In 2009, Obama flew to Paris. \x1b[2J"


def test_show_prints_every_mask_and_no_escape_code_of_the_text(run, capsys):
    run("show", *PAIR)
    output = capsys.readouterr().out
    assert output.split("\n")[:-1:3] == [
        "lexicalized", "deletion", "basic_ner", "oa_ner", "oa_ner_ss",
        "oa_content", "oa_ner_fine", "oa_ner_shuffled", "renamed",
    ]  # fmt: skip
    assert "person-c1 visited location-c1 ." in output and "\x1b" not in output


def test_show_colours_tags_but_not_words_that_look_like_them(run, capsys):
    run("show", f"{PAIR[0]} person-c1", PAIR[1], "--mask", "oa_ner", "--color", "always")
    _, claim, evidence = capsys.readouterr().out.splitlines()
    assert claim.count("\x1b[1;32mperson-c1\x1b[0m") == 1
    assert "\x1b[1;33mdate-e1\x1b[0m" in evidence


@pytest.fixture
def labelled(run):
    rows = [(f"Obama did not win {n}.", "x", ["No", " no"][n % 2]) for n in range(6)]
    rows += [(f"It did win {n}.", "x", "yes") for n in range(6)]
    pl.DataFrame(rows, ["claim", "evidence", "label"], orient="row").write_csv("in.csv")


def test_audit_finds_a_planted_phrase(run, labelled, capsys):
    run("audit", "in.csv", "--output", "out.csv")
    found = pl.read_csv("out.csv")
    assert found.filter(phrase="did not").select("label", "count", "share").row(0) == ("No", 6, 100)
    assert "did" not in found["phrase"]
    assert "No: 6 of 12 distinct texts (50.0%)" in capsys.readouterr().out


def test_audit_counts_evidence_that_many_rows_repeat_once(run, labelled, capsys):
    run("audit", "in.csv", "--side", "evidence")
    assert "No: 1 of 2 distinct texts" in capsys.readouterr().out


def test_audit_after_a_mask(run, labelled):
    run("audit", "in.csv", "--mask", "oa_ner", "--output", "out.csv")
    phrases = pl.read_csv("out.csv")["phrase"]
    assert "not" in phrases and "obama" not in phrases


def test_audit_needs_labels(run):
    Path("in.csv").write_text("claim,label\na,yes\nb,\n")
    with pytest.raises(SystemExit, match=r"in\.csv, line 3: has no label"):
        run("audit", "in.csv")
