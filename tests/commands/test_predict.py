import json
import shutil
from pathlib import Path

import numpy as np
import polars as pl
import pytest

import factmask
from factmask.workflow.mask_reference import reference

CELL = "da/fever/oa_ner_ss/seed1"


@pytest.fixture
def model(run, finished):
    """A copy of a model folder, away from its run."""
    Path("in.csv").write_text("claim,evidence\nAnn sang.,Ann never sang.\n,\nA,B\n")
    return Path(shutil.copytree(finished.results / "models" / CELL, "model"))


def edit_card(model, edit):
    card = json.loads((model / "model.json").read_text())
    edit(card)
    (model / "model.json").write_text(json.dumps(card))


@pytest.mark.parametrize("dataset", ["fnc", "fever"])
def test_raw_text_gets_the_workflows_probabilities(run, finished, model, dataset):
    folder = finished.results / "datasets" / dataset
    text = pl.read_parquet(folder / "texts.parquet")["text"]
    pairs = pl.read_parquet(folder / "pairs.parquet").filter(split="test")
    rows = [(text[c], text.gather(e).to_list()) for c, e in pairs["claim", "evidence"].rows()]
    pl.DataFrame(rows, ["claim", "evidence"], orient="row").write_parquet("in.parquet")
    run("predict", model, "in.parquet", "--labels", "fnc", "-o", "out.parquet")
    run("predict", model, "in.parquet", "--labels", dataset, "-o", "out.jsonl")
    expected = pl.read_parquet(finished.results / "predictions" / CELL / f"{dataset}.parquet")
    ours = pl.read_parquet("out.parquet").select("^p_.*$")
    assert np.allclose(ours, expected[ours.columns], atol=1e-5)
    assert pl.read_ndjson("out.jsonl")["prediction"].equals(expected["prediction"])


def test_a_folder_without_the_later_settings_predicts_as_before(model):
    first_release = """hidden_size dropout vocabulary optimizer learning_rate schedule
        gradient_clamp batch_size epochs patience stop_on precision""".split()
    before = factmask.Model(model).predict("Ann sang.", "Ann never sang. Bo did.")

    def strip(card):
        card["method"]["settings"] = {key: card["method"]["settings"][key] for key in first_release}

    edit_card(model, strip)
    assert factmask.Model(model).predict("Ann sang.", "Ann never sang. Bo did.") == before


def test_the_api_agrees_with_the_command(run, model):
    run("predict", model, "in.csv", "--labels", "binary", "-o", "out.csv")
    written, loaded = pl.read_csv("out.csv"), factmask.Model(model, labels="binary")
    assert written.columns == ["claim", "evidence", "prediction", "p_supports", "p_refutes"]
    assert np.allclose(written["p_supports"] + written["p_refutes"], 1)
    assert loaded.predict_frame(written["claim", "evidence"]).equals(written)
    label, probabilities = loaded.predict("Ann sang.", "Ann never sang.")
    assert label == written["prediction"][0]
    assert probabilities["REFUTES"] == pytest.approx(written["p_refutes"][0], abs=1e-5)
    assert factmask.Model(model).labels == ("SUPPORTS", "REFUTES", "NOT ENOUGH INFO")


def test_a_model_folder_never_runs_a_mask_file_by_itself(run, model):
    Path("mine.py").write_text(source := "def mask(c, e, settings): return c.tokens, e.tokens\n")
    mask = {"name": reference("mine.py"), "settings": {}}
    edit_card(model, lambda card: card["trained_on"].update(mask=mask))
    Path("mine.py").write_text("raise AssertionError('was run')")
    Path("copy.py").write_text(f"# A copy.\n{source}")
    Path("other.py").write_text(source.replace("e.tokens", "[]"))
    predict = ["predict", model, "in.csv", "-o", "out.csv"]
    with pytest.raises(SystemExit, match=r"mask in mine\.py\. Name your copy"):
        run(*predict)
    with pytest.raises(SystemExit, match=r"other\.py: is not the code"):
        run(*predict, "--mask", "other.py")
    run(*predict, "--mask", "copy.py")
    assert len(pl.read_csv("out.csv")) == 2


def test_a_moved_annotator_is_named_and_checked(run, model, download):
    edit_card(model, lambda card: card["trained_on"]["annotator"]["model"].update(name="gone"))
    predict = ["predict", model, "in.csv", "-o", "out.csv"]
    with pytest.raises(SystemExit, match=r"gone: .*--annotator"):
        run(*predict)
    with pytest.raises(SystemExit, match="differs from"):
        run(*predict, "--annotator", model)
    run(*predict, "--annotator", download("en_core_web_md"))


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("model/model.json", "{", "not a model that this release reads"),
        ("model/model.json", '{"format_version": 99}', "Upgrade factmask"),
        ("model/weights.safetensors", "half", "not a model that this release reads"),
        ("in.csv", "claim,evidence,prediction\na,b,c", "already has a column 'prediction'"),
    ],
)
def test_faults_are_explained(run, model, file, content, message):
    Path(file).write_text(content)
    with pytest.raises(SystemExit, match=message):
        run("predict", model, "in.csv", "-o", "out.csv")
