"""Published files load as they are."""

import json

import polars as pl
import pytest

from factmask.datasets import own
from factmask.datasets.own_settings import Layout, OwnDataset
from factmask.errors import FactmaskError

NESTED = {
    "statement": {"text": "C"},
    "sources": [{"title": "T", "passage": "E1"}, {"title": "T", "passage": "E2"}],
    "verdict": "Supported",
}
DOTTED = {"claim": "statement.text", "evidence": "sources.passage"}


def read(path, **layout):
    pairs = own.read_pairs({"test": path}, Layout(**layout))
    return [(pair.claim, list(pair.evidence), pair.label) for pair in pairs]


def written(path, text):
    path.write_text(text)
    return path


@pytest.mark.parametrize(
    "text",
    [
        "premise,hypothesis,label\nE,C,entailment\nE,D,-",
        "A title\nsentence1\tsentence2\tgold_label\nE\tC\tENTAILMENT",
        "Headline,articleBody,Stance\nC,E,supported",
        "claim,evidence,label,premise,hypothesis,verdict\nC,E,support,x,y,z",
    ],
)
def test_usual_columns_and_labels(tmp_path, text):
    assert read(written(tmp_path / "a.csv", text)) == [("C", ["E"], "SUPPORTS")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("claim,sentence1,sentence2,label\nC,E,F,neutral", "no column 'evidence'.*--evidence"),
        ("premise,hypothesis,sentence1,sentence2,label\na,b,c,d,NEI", "has both .*--claim"),
        ("claim,evidence,gold_label,verdict\na,b,NEI,NEI", "both 'gold_label' and 'verdict'"),
        ("claim,evidence,label\nC,E,0", "line 2: unknown label '0'.*--labels '0=LABEL'"),
        ("claim,evidence,label\nC,E,false", "unknown label 'false'"),
        ("Headline,Body ID,Stance\nC,1,agree", "names its evidence by 'Body ID'.*--bodies"),
    ],
)
def test_what_is_ambiguous_names_the_option_that_settles_it(tmp_path, text, message):
    with pytest.raises(FactmaskError, match=message):
        read(written(tmp_path / "a.csv", text))


def test_a_column_that_was_named_for_one_role_takes_no_other(tmp_path):
    file = written(tmp_path / "a.csv", "sentence1,sentence2,label\nC,E,neutral")
    with pytest.raises(FactmaskError, match="no column 'evidence'"):
        read(file, columns={"claim": "sentence1"})


def test_dotted_names_reach_through_lists_in_json_and_parquet(tmp_path):
    pl.DataFrame([NESTED]).write_parquet(tmp_path / "a.parquet")
    for file in tmp_path / "a.parquet", written(tmp_path / "a.jsonl", json.dumps(NESTED)):
        assert read(file, columns=DOTTED) == [("C", ["E1", "E2"], "SUPPORTS")]
    with pytest.raises(FactmaskError, match=r"line 1: no field 'txt' among 'text'"):
        read(file, columns=DOTTED | {"claim": "statement.txt"})


def test_a_column_with_a_dot_in_its_name_wins(tmp_path):
    file = written(tmp_path / "a.jsonl", json.dumps(NESTED | {"statement.text": "D"}))
    assert read(file, columns=DOTTED)[0][0] == "D"


@pytest.mark.parametrize(
    ("cell", "texts"),
    [
        ('["E1", "E2"]', ["E1", "E2"]),
        ("""['E1', "It's"]""", ["E1", "It's"]),
        ('["Sic" he said, "so"]', ['["Sic" he said, "so"]']),
        ('["a", 1, "b"]', ['["a", 1, "b"]']),
    ],
)
def test_a_list_that_was_saved_into_a_csv_cell(tmp_path, cell, texts):
    pl.DataFrame({"claim": "C", "evidence": cell, "label": "NEI"}).write_csv(tmp_path / "a.csv")
    assert read(tmp_path / "a.csv")[0][1] == texts


def test_the_bodies_beside_a_file_of_stances_are_read_and_tracked(tmp_path):
    for part in "train", "test":
        written(tmp_path / f"{part}_bodies.csv", f"Body ID,articleBody\n7,{part}")
    file = written(tmp_path / "test_stances.csv", "Headline,Body ID,Stance\nC,7,discuss")
    assert read(file) == [("C", ["test"], "discuss")]
    assert read(file, columns={"claim": "Headline", "evidence": "Body ID"}) == read(file)
    assert read(file, bodies=tmp_path / "train_bodies.csv") == [("C", ["train"], "discuss")]
    assert tmp_path / "test_bodies.csv" in OwnDataset(test=file).all_files.values()


@pytest.mark.parametrize(
    ("name", "pairs"),
    [("arc/arc_stances_test.csv", 3_559), ("counterfactual_snli/original/test.tsv", 400)],
)
def test_real_files(shared_data, name, pairs):
    assert len(read(shared_data / name)) == pairs
