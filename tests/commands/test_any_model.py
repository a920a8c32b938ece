"""Hugging Face classifiers and functions as models."""

import json
import pickle
import shutil
from pathlib import Path

import numpy as np
import polars as pl
import pytest
import torch
from support.tiny_classifier import save_tiny_classifier
from transformers import AutoModelForSequenceClassification, AutoTokenizer

import factmask
from factmask.models.hub.windows import Windows

PAIRS = [
    ("Ann sang.", "Ann never sang."),
    ("Bo won the race in May.", "It rained."),
    ("Cy is tall.", "Cy, who is a cook, is the tallest of his nine brothers."),
    ("Di left.", ""),
]


@pytest.fixture
def folder(run, made_once):
    pl.DataFrame(PAIRS, ["claim", "evidence"], orient="row").write_csv("in.csv")
    return Path(shutil.copytree(made_once("classifier", save_tiny_classifier), "nli"))


def edit_config(folder, **values):
    path = folder / "config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | values))


def by_its_own_recipe(folder):
    """One pair at a time, in the order entailment, contradiction, neutral."""
    tokenizer = AutoTokenizer.from_pretrained(folder)
    network = AutoModelForSequenceClassification.from_pretrained(folder)
    with torch.no_grad():
        logits = [network(**tokenizer([e], [c], return_tensors="pt")).logits for c, e in PAIRS]
    return torch.cat(logits).softmax(dim=1).numpy()[:, [1, 0, 2]]


def test_a_classifier_answers_as_transformers_does(run, folder):
    run("predict", "hf:nli", "in.csv", "-o", "out.csv")
    written, expected = pl.read_csv("out.csv"), by_its_own_recipe(folder)
    assert written.columns[3:] == ["p_supports", "p_refutes", "p_not_enough_info"]
    assert np.allclose(written[:, 3:], expected, atol=1e-4)
    model = pickle.loads(pickle.dumps(factmask.Model("hf:nli", labels="supported")))
    assert np.allclose(model.probabilities(PAIRS)[:, 0], expected[:, 0], atol=1e-4)


def test_unclear_labels_are_asked_for(run, folder):
    expected = by_its_own_recipe(folder)
    edit_config(folder, id2label={n: f"LABEL_{n}" for n in range(3)})
    predict = ["predict", "hf:nli", "in.csv", "-o", "out.csv"]
    with pytest.raises(SystemExit, match=r"LABEL_1, LABEL_2.*--model-labels 'LABEL_0=LABEL'"):
        run(*predict)
    run(*predict, "--model-labels", "0=REFUTES,LABEL_1=entailment,2=NEI")
    assert np.allclose(pl.read_csv("out.csv")[:, 3:], expected, atol=1e-4)


def test_windows_fit_and_leave_out_no_evidence(folder, capsys):
    tokenizer = AutoTokenizer.from_pretrained(folder)
    windows = Windows("hf:nli", tokenizer, None)
    evidence = " ".join(map(str, range(100, 400)))
    found = [window["input_ids"] for window in windows.of("Ann sang.", evidence)]
    texts = [tokenizer.decode(ids) for ids in found]
    assert max(map(len, found)) == 128 and all("ann sang" in text for text in texts)
    assert set(evidence.split()) <= set(" ".join(texts).split())
    assert "read in windows" in capsys.readouterr().err
    assert len(windows.of(evidence, "Ann sang.")[0]["input_ids"]) <= 128
    assert "claims are cut" in capsys.readouterr().err


def test_the_most_decided_window_answers(folder, monkeypatch):
    model = factmask.Model("hf:nli")
    refuting = AutoTokenizer.from_pretrained(folder).convert_tokens_to_ids("z")

    def answers(batch):
        is_refuted = (refuting in window["input_ids"] for window in batch)
        return [np.array([0.7, 0, 0.3] if each else [0, 0.1, 0.9]) for each in is_refuted]

    monkeypatch.setattr(model._source, "_run", answers)
    pairs = [("Ann sang.", "a " * 500 + end) for end in ("z", "a")]
    assert [p.label for p in model.predict_pairs(pairs)] == ["REFUTES", "NOT ENOUGH INFO"]


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"auto_map": {"AutoConfig": "mine.Config"}}, "runs no remote code"),
        ({"attn_implementation": "someone/kernel"}, "runs no remote code"),
        ({"architectures": ["BertForMaskedLM"]}, "Name a sequence classifier"),
        ({"id2label": {"0": "score"}}, "gives one score"),
        ({"num_hidden_layers": 2}, "has no weights for"),
        ({"model_type": "unheard-of"}, "does not load"),
    ],
)
def test_what_is_no_plain_classifier_is_refused(run, folder, config, message):
    (folder / "mine.py").write_text("raise AssertionError('was run')")
    edit_config(folder, **config)
    with pytest.raises(SystemExit, match=message):
        run("predict", "hf:nli", "in.csv", "-o", "out.csv")
    assert not Path("out.csv").exists()


def test_a_folder_without_its_tokenizer_is_refused(folder):
    for file in folder.glob("tokenizer*"):
        file.unlink()
    with pytest.raises(factmask.FactmaskError, match="has no tokenizer"):
        factmask.Model("hf:nli").predict(*PAIRS[0])


@pytest.mark.parametrize(
    ("answer", "options", "expected"),
    [
        ("contradiction", {}, [0, 1, 0]),
        ({"agree": 0.5, "discuss": 0.25, "unrelated": 0.25}, {}, [0.5, 0, 0.5]),
        (np.array([0.2, 0.7, 0.1]), {}, [0.2, 0.7, 0.1]),
        (0.75, {"labels": "supported"}, [0.75, 0.25]),
        (False, {"labels": "binary", "model_labels": {False: "NOT SUPPORTED"}}, [0, 1]),
    ],
)
def test_a_function_is_a_model(answer, options, expected):
    asked = []
    model = factmask.Model(lambda pairs: asked.extend(pairs) or [answer] * len(pairs), **options)
    prediction = model.predict("Ann sang.", ["She did.", "Twice."])
    assert asked == [("Ann sang.", "She did. Twice.")]
    assert list(prediction.probabilities.values()) == pytest.approx(expected)
    assert model.probabilities([]).shape == (0, len(expected))


def test_not_enough_info_never_becomes_support():
    prediction = factmask.Model(lambda pairs: ["NEI"], labels="binary").predict("a", "b")
    assert (prediction.label, prediction.set_aside) == ("REFUTES", 1)


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        (None, "returned None for 1 pairs"),
        (["SUPPORTS"] * 2, "returned 2 answers"),
        (["maybe"], "unknown label 'maybe'.*model_labels"),
        ([[2.5, -1.0, -0.5]], "probabilities that sum to 1"),
        ([[0.5, 0.5]], "in the order SUPPORTS, REFUTES, NOT ENOUGH INFO"),
        ([{"SUPPORTS": float("nan")}], "probabilities that sum to 1"),
        ([{"SUPPORTS": "high"}], "probabilities that sum to 1"),
    ],
)
def test_a_functions_faults_are_explained(answers, message):
    with pytest.raises(factmask.FactmaskError, match=message):
        factmask.Model(lambda pairs: answers).predict("a", "b")


def test_explain_adds_two_columns_and_changes_no_other(run, folder):
    for name, more in ("plain.csv", []), ("explained.csv", ["--explain"]):
        run("predict", "hf:nli", "in.csv", "-o", name, *more)
    explained = pl.read_csv("explained.csv").fill_null("")
    assert explained[:, :-2].equals(pl.read_csv("plain.csv").fill_null(""))
    expected = factmask.Model("hf:nli").explain_pairs(PAIRS)
    assert explained["deciding_sentence"].to_list() == [e.sentence for e in expected]
    assert explained["deciding_words"].to_list() == [", ".join(e.words) for e in expected]
    assert any(e.words for e in expected)
