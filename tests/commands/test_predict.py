import json
import shutil
import subprocess
import sys
from pathlib import Path
from threading import current_thread, main_thread

import numpy as np
import polars as pl
import pyarrow.parquet as pq
import pytest
from datasets import ClassLabel, Dataset, Features, Value
from polars.testing import assert_frame_equal

import factmask
from factmask.annotation import workers
from factmask.api import inputs
from factmask.masking.tag_rules import code_of_rules, reference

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
    run("predict", model, "in.parquet", "--labels", dataset, "-o", "out.jsonl")
    edit_card(model, lambda card: card.pop("temperature"))  # the workflow stores them uncalibrated
    run("predict", model, "in.parquet", "--labels", "fnc", "-o", "out.parquet")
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


def test_the_cards_temperature_changes_probabilities_and_no_verdict(model):
    assert 1 <= json.loads((model / "model.json").read_text())["temperature"] <= 64
    answers = []
    for temperature in None, 2:
        edit_card(model, lambda card: card.update(temperature=temperature))  # noqa: B023
        answers.append(factmask.Model(model).predict("Ann sang.", "Ann never sang."))
    raw, calibrated = (np.array([*answer.probabilities.values()]) for answer in answers)
    assert np.allclose(calibrated, raw**0.5 / (raw**0.5).sum(), atol=1e-5)
    assert answers[0].label == answers[1].label


def test_the_api_agrees_with_the_command(run, model):
    edit_card(model, lambda card: card.pop("temperature"))  # so that stances add up to labels
    run("predict", model, "in.csv", "--labels", "binary", "-o", "out.csv")
    written, loaded = pl.read_csv("out.csv"), factmask.Model(model, labels="binary")
    assert written.columns == [
        "claim",
        "evidence",
        "prediction",
        "p_supports",
        "p_refutes",
        "p_set_aside",
    ]
    assert np.allclose(written["p_supports"] + written["p_refutes"], 1)
    assert loaded.predict_frame(written["claim", "evidence"]).equals(written)
    label, probabilities = loaded.predict("Ann sang.", "Ann never sang.")
    stances = factmask.Model(model, labels="fnc").predict("A", "B").probabilities
    set_aside = pytest.approx(stances["discuss"] + stances["unrelated"], abs=1e-5)
    assert [loaded.predict("A", "B").set_aside, written["p_set_aside"][1]] == [set_aside] * 2
    assert label == written["prediction"][0]
    assert probabilities["REFUTES"] == pytest.approx(written["p_refutes"][0], abs=1e-5)
    assert factmask.Model(model).labels == ("SUPPORTS", "REFUTES", "NOT ENOUGH INFO")


def test_a_model_folder_never_runs_a_mask_file_by_itself(run, model):
    Path("mine.py").write_text(source := "def mask(c, e, settings): return c.tokens, e.tokens\n")
    mask = {"name": reference("mine.py"), "settings": {}, "code": code_of_rules("mine.py")}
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


def test_an_empty_claim_keeps_its_place_and_gets_no_verdict(run, model):
    Path("in.csv").write_text(
        "claim,evidence\n,Ann sang.\n \u200b?,Ann sang.\nAnn sang.,Ann sang.\n"
    )
    run("predict", model, "in.csv", "-o", "out.csv")
    assert pl.read_csv("out.csv").null_count().row(0)[2:] == (2, 2, 2, 2)
    assert factmask.Model(model).predict("", "Ann sang.").label is None


def test_other_weights_are_refused(model, finished):
    other = finished.results / "models/da/fnc/oa_ner_ss/seed1/weights.safetensors"
    shutil.copy(other, model)
    with pytest.raises(factmask.FactmaskError, match="is not the file that model"):
        factmask.Model(model)


def test_a_card_says_what_was_really_used(model):
    card = json.loads((model / "model.json").read_text())
    assert card["method"]["settings"]["precision"] in ("bfloat16", "float32")
    assert {"factmask", "torch", "python"} <= card["libraries"].keys()
    assert card["trained_on"]["mask"]["code"] == code_of_rules("oa_ner_ss")


@pytest.mark.parametrize(
    "edit",
    [
        lambda about: about["mask"].update(code="0"),
        lambda about: about["annotator"].update(code="0"),
        lambda about: about.update(tidying="0"),
    ],
)
def test_tags_by_other_rules_are_refused_unless_the_user_vouches(run, model, edit):
    edit_card(model, lambda card: edit(card["trained_on"]))
    with pytest.raises(SystemExit, match=r"had other code.*--accept-edits"):
        run("predict", model, "in.csv", "-o", "out.csv")
    run("predict", model, "in.csv", "-o", "out.csv", "--accept-edits")


def test_another_supersense_tagger_is_refused(model):
    edit_card(model, lambda card: card["trained_on"]["supersenses"].update(weights=["0"]))
    with pytest.raises(factmask.FactmaskError, match="other than the recorded"):
        factmask.Model(model).predict("a", "b")


def test_class_labels_keep_their_names_and_metadata(run, model):
    features = Features(
        claim=Value("string"), evidence=Value("string"), label=ClassLabel(names=["no", "yes"])
    )
    rows = {"claim": ["a", "b"], "evidence": ["c", "d"], "label": [1, -1]}
    Dataset.from_dict(rows, features).to_parquet("in.parquet")
    run("mask", "in.parquet", "--mask", "oa_ner", "-o", "masked.parquet")
    for name in ("out.parquet", "out.jsonl"):
        run("predict", model, "masked.parquet", "-o", name)
    written = Dataset(pq.read_table("out.parquet"))
    assert (written.features["label"], list(written["label"])) == (features["label"], [1, -1])
    assert json.loads(Path("out.jsonl").read_text().splitlines()[0])["label"] == "yes"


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
        ("model/weights.safetensors", "half", "is not the file that model.json describes"),
        ("in.csv", "claim,evidence,prediction\na,b,c", "already has a column 'prediction'"),
    ],
)
def test_faults_are_explained(run, model, file, content, message):
    Path(file).write_text(content)
    with pytest.raises(SystemExit, match=message):
        run("predict", model, "in.csv", "-o", "out.csv")


def test_workers_annotate_ahead_and_each_row_keeps_its_own_answer(run, model, monkeypatch):
    claims = [f"Ann sang {'again and ' * n}in Oslo." for n in range(7)]
    pl.DataFrame({"claim": claims, "evidence": "Bo sang."}).write_csv("in.csv")
    run("predict", model, "in.csv", "--cores=1", "-o", "alone.csv")
    monkeypatch.setattr(inputs, "_PAIRS_PER_CHUNK", 2)
    monkeypatch.setattr(workers, "_CHARACTERS_PER_WORKER", 1)
    monkeypatch.setattr(workers, "_CHARACTERS_BEFORE_WORKERS", 100)  # from the second chunk
    threads, annotate = [], workers.Workers.annotate
    monkeypatch.setattr(
        workers.Workers, "annotate", lambda *a: threads.append(current_thread()) or annotate(*a)
    )
    run("predict", model, "in.csv", "--cores=2", "-o", "ahead.csv")
    assert [thread is main_thread() for thread in threads] == [True, True, False, False]
    assert_frame_equal(pl.read_csv("ahead.csv"), pl.read_csv("alone.csv"), abs_tol=1e-5)
    assert pl.read_csv("alone.csv")["p_supports"].n_unique() == len(claims)


def test_the_papers_model_predicts_without_torch_or_pandas(model):
    code = "import sys, factmask.cli.main as m; m.main(); print(*sys.modules, file=sys.stderr)"
    command = [sys.executable, "-c", code, "predict", model, "in.csv"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert {"spacy", "torch", "pandas"} & set(done.stderr.split()) == {"spacy"}
