"""A Hugging Face classifier as a method."""

import polars as pl
import pytest
from support.scores import plan
from support.tiny_classifier import save_tiny_classifier

import factmask
from factmask.environment import Environment
from factmask.evaluation.scores import over_seeds, score_files
from factmask.models.registry import Method
from factmask.reporting.footnotes import describe, notes
from factmask.steps import fetch_encoder, predict_pretrained


def test_it_predicts_once_for_each_set_and_is_never_trained(project):
    methods = {"da": {"epochs": 3}, "nli": {"model": "hf:someone/nli"}}
    project.configure(methods=methods, compare=["da", "nli/lexicalized"])
    assert project.plan("--", "results/matrix.csv") == {
        "fetch_encoder method=nli",
        "predict_pretrained eval=fever mask=lexicalized method=nli",
        "predict_pretrained eval=fnc mask=lexicalized method=nli",
        "score mask=lexicalized method=nli part=scores",
        "tabulate_matrix",
    }


def test_its_scores_are_those_of_the_api_in_every_domain(finished, made_once, tmp_path):
    folder, data = (
        made_once("classifier", save_tiny_classifier),
        finished.results / "datasets/fever",
    )
    receipt, file = tmp_path / "nli.json", tmp_path / "fever.parquet"
    fetch_encoder.run(receipt, str(folder))
    method = Method(model=f"hf:{folder}", settings={})
    pairs, texts = data / "pairs.parquet", data / "texts.parquet"
    predict_pretrained.run(pairs, receipt, file, method, "test", Environment(), texts)
    text, rows = pl.read_parquet(texts)["text"], pl.read_parquet(pairs).filter(split="test")
    raw = [(text[c], text.gather(e).to_list()) for c, e in rows["claim", "evidence"].rows()]
    expected = [answer.label for answer in factmask.Model(method.model).predict_pairs(raw)]
    assert pl.read_parquet(file)["prediction"].to_list() == expected
    runs = plan(evaluate_on=["fever"]).runs("scores", "nli", "lexicalized")
    scores, basis = score_files([file] * len(runs), runs, 100)
    cells = over_seeds(scores).filter("official")
    assert (len(cells), cells["mean"].n_unique()) == (2, 1)
    assert any(f"nli is hf:{folder}" in note for note in notes(describe(scores, basis)))


@pytest.mark.parametrize(
    ("methods", "message"),
    [
        ({"nli": {"model": "hf:x", "epochs": 3}}, "unknown key 'epochs'"),
        ({"nli": {"model": "hf:x", "model_labels": {0: "REFUTS"}}}, "Did you mean 'REFUTES'"),
    ],
)
def test_its_settings_are_checked_before_any_job(methods, message):
    with pytest.raises(factmask.FactmaskError, match=message):
        plan(methods=methods)
