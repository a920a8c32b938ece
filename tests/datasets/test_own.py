import json
from collections import Counter

import numpy as np
import pytest
import yaml
from datasets import ClassLabel, Dataset, Features, Value

from factmask.datasets import own
from factmask.datasets.labels import LABEL_SPACES
from factmask.datasets.own_settings import Layout, OwnDataset
from factmask.datasets.pairs import PAIRS
from factmask.errors import FactmaskError
from factmask.steps import read_own


def write(path, labels, **columns):
    rows = [
        {"claim": f"Claim {n // 2}", "evidence": ["One.", f"Text {n}."], "label": label}
        | {name: values[n] for name, values in columns.items()}
        for n, label in enumerate(labels)
    ]
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


def stored(folder, labels, layout=None, **columns):
    file, pairs = write(folder / "a.jsonl", labels, **columns), folder / "pairs.parquet"
    read_own.run({"test": file}, pairs, folder / "texts.parquet", Layout(**layout or {}))
    return PAIRS.read(pairs)["label"].to_list(), PAIRS.about(pairs)["labels"]


def test_one_file_is_split_by_claim(tmp_path):
    pairs = own.read_pairs({"file": write(tmp_path / "a.jsonl", ["SUPPORTS"] * 200)}, Layout())
    assert Counter(pair.split for pair in pairs) == {"train": 136, "dev": 24, "test": 40}
    assert len({(pair.claim, pair.split) for pair in pairs}) == 100
    assert pairs[3].evidence == ["One.", "Text 3."]


def test_a_column_gives_the_splits(tmp_path):
    file = write(tmp_path / "a.jsonl", ["agree"] * 3, fold=["Train", " validation", "TEST"])
    pairs = own.read_pairs({"file": file}, Layout(columns={"split": "fold"}))
    assert [pair.split for pair in pairs] == ["train", "dev", "test"]


def test_a_split_column_is_used_unless_the_config_declines(tmp_path):
    file = write(tmp_path / "a.jsonl", ["agree"] * 40, Split=["test"] * 30 + ["train"] * 10)
    splits = [pair.split for pair in own.read_pairs({"file": file}, Layout())]
    assert splits[:30] == ["test"] * 30 and set(splits[30:]) == {"train", "dev"}
    drawn = own.read_pairs({"file": file}, Layout(columns={"split": False}))
    assert Counter(pair.split for pair in drawn)["test"] == 8
    with pytest.raises(FactmaskError, match=r"line 1: unknown split 'a'.*split: false"):
        own.read_pairs({"file": write(file, ["agree"], split=["a"])}, Layout())


def test_too_few_claims_to_split(tmp_path):
    files = {"train": write(tmp_path / "a.jsonl", ["agree"] * 2)}
    with pytest.raises(FactmaskError, match=r"a\.jsonl: gives no dev pairs"):
        own.require(["train", "dev"], own.read_pairs(files, Layout()), files)


@pytest.mark.parametrize(
    "labels", [{"yes": "SUPPORTS", "no": "REFUTES"}, {0: "SUPPORTS", 1: "REFUTES"}]
)
def test_class_labels_are_mapped_by_name_or_by_number(tmp_path, labels):
    features = Features(
        claim=Value("string"), evidence=Value("string"), label=ClassLabel(names=["yes", "no"])
    )
    rows = {"claim": ["a", "b"], "evidence": ["c", "d"], "label": [1, 0]}
    Dataset.from_dict(rows, features).to_parquet(tmp_path / "a.parquet")
    pairs = own.read_pairs({"test": tmp_path / "a.parquet"}, Layout(labels=labels))
    assert [pair.label for pair in pairs] == ["REFUTES", "SUPPORTS"]


@pytest.mark.parametrize(
    ("labels", "space"),
    [
        (["supports", " Refutes"], "binary"),
        (["SUPPORTS", "not_enough_info"], "fever"),
        (["agree", "discuss"], "fnc"),
        (["SUPPORTS", "not supported"], "supported"),
    ],
)
def test_the_label_space_follows_from_the_labels(tmp_path, labels, space):
    assert stored(tmp_path, labels)[1] == space


def test_labels_that_yaml_reads_as_booleans_and_numbers(tmp_path, capsys):
    layout = yaml.safe_load("labels: {yes: supports, false: REFUTES, -1: REFUTES, 2: skip}")
    labels, _ = stored(tmp_path, ["Yes", True, "FALSE", "-1.0", 2], layout)
    assert labels == ["SUPPORTS", "SUPPORTS", "REFUTES", "REFUTES"]
    assert "skipped 1 rows" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("labels", "layout", "message"),
    [
        (["agree", "maybe"], {}, r"a\.jsonl, line 2: unknown label 'maybe'.*`labels`"),
        (["agree", "discuss"], {"label_space": "binary"}, "do not fit label_space binary"),
        (["agree", "agree"], {"columns": {"id": "key"}}, "2 test pairs have the id '7'"),
        (["agree", "agree"], {"columns": {"claim": "title"}}, "no column 'title'.*`columns`"),
    ],
)
def test_faults_are_explained(tmp_path, labels, layout, message):
    with pytest.raises(FactmaskError, match=message):
        stored(tmp_path, labels, layout, key=[7, 7])


def test_a_two_label_target_gets_the_likelier_of_its_labels():
    stances = np.array([[0.01, 0.03, 0.06, 0.9], [0, 0, 1, 0]], dtype=np.float32)
    assert np.allclose(LABEL_SPACES["binary"].probabilities(stances), [[0.25, 0.75], [0.5, 0.5]])
    assert np.allclose(LABEL_SPACES["supported"].probabilities(stances), [[0.01, 0.99], [0, 1]])


WEIGHTED = Layout(columns={"weight": "w"})


def test_only_training_pairs_need_a_weight(tmp_path):
    splits = ["train"] * 4 + ["dev", "test"]
    file = write(
        tmp_path / "a.jsonl", ["agree"] * 6, w=[2, " .5", True, 0, None, "x"], split=splits
    )
    pairs = tmp_path / "pairs.parquet"
    read_own.run({"file": file}, pairs, tmp_path / "texts.parquet", WEIGHTED)
    assert PAIRS.read(pairs)["weight"].to_list() == [2, 0.5, 1, 0, None, None]
    without = write(tmp_path / "b.jsonl", ["agree"])
    assert own.read_pairs({"test": without}, WEIGHTED)[0].weight is None


@pytest.mark.parametrize("weight", [-1, None, "", "heavy", "0,5", "nan", "inf", [1]])
def test_a_bad_weight_is_refused_with_its_place(tmp_path, weight):
    file = write(tmp_path / "a.jsonl", ["agree"] * 2, w=[1, weight])
    with pytest.raises(FactmaskError, match=r"a\.jsonl, line 2: (the weight|expected one)"):
        own.read_pairs({"train": file}, WEIGHTED)


def test_weights_that_train_nothing_are_refused(tmp_path):
    files = {"train": write(tmp_path / "a.jsonl", ["agree"] * 20, w=[0] * 20)}
    with pytest.raises(FactmaskError, match=r"a\.jsonl: every training pair has the weight 0"):
        own.require(["train"], own.read_pairs(files, WEIGHTED), files)
    with pytest.raises(ValueError, match="is for training pairs"):
        OwnDataset(test=files["train"], columns=WEIGHTED.columns)
