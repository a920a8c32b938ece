"""The table of verifiers, and `ready` in the workflow."""

import numpy as np
import polars as pl
import pytest
from support.scores import plan
from support.tiny_classifier import save_tiny_classifier

import factmask
from factmask.datasets.labels import LABEL_SPACES
from factmask.environment import Environment
from factmask.evaluation.questions import ANSWERS, QUESTIONS
from factmask.steps import ask_verifier, draw_questions, tabulate_verifiers, time_verifiers
from factmask.workflow.contest import Entrants

DOMAINS = {"fnc": 40, "fever": 60}


def test_the_table_and_the_method_are_planned(project):
    methods = {"da": {"epochs": 3}, "ready": {"model": "ready"}}
    verifiers = {"domains": DOMAINS, "trained": ["da"], "public": {"nli": "hf:someone/nli"}}
    project.configure(methods=methods, compare=["da", "ready/lexicalized"], verifiers=verifiers)
    assert project.plan("--", "results/verifiers.csv", "results/matrix.csv") == {
        "fetch_ready_encoder",
        "fetch_public name=nli",
        "draw_questions",
        *(f"ask_verifier entrant={name}" for name in ("da/seed1", "ready", "nli")),
        "time_verifiers",
        "tabulate_verifiers",
        "fetch_encoder method=ready",
        *(f"predict_pretrained eval={name} mask=lexicalized method=ready" for name in DOMAINS),
        "score mask=lexicalized method=ready part=scores",
        "tabulate_matrix",
    }


@pytest.mark.parametrize(
    ("verifiers", "message"),
    [
        ({"domains": {"fevr": 9}}, "'fevr' is no data set with test pairs. Did you mean 'fever'"),
        ({"trained": ["robst"]}, "Did you mean 'robust'"),
        ({"public": {"da": "hf:x"}}, "the name 'da' is taken"),
    ],
)
def test_a_mistake_in_its_config_is_named(verifiers, message):
    with pytest.raises(factmask.FactmaskError, match=message):
        Entrants(plan(verifiers=verifiers)._config).checked_domains()


def test_only_domains_that_nobody_has_seen_count_as_unseen():
    entrants = Entrants(plan()._config)
    assert entrants.unseen == ["climate_fever", "factcheck_bench"]
    assert entrants.fitted == ["check_covid"]


def test_from_pairs_to_the_table(finished, made_once, tmp_path):
    questions, times, environment = tmp_path / "q.parquet", tmp_path / "times.json", Environment()
    files = [
        [finished.results / f"datasets/{name}/{kind}.parquet" for name in DOMAINS]
        for kind in ("pairs", "texts")
    ]
    annotator = finished.root / "resources/annotator.json"
    draw_questions.run(*files, annotator, questions, DOMAINS, "spacy", environment)
    asked = QUESTIONS.read(questions)
    assert asked.filter(domain="fever", is_renamed=False).height == 60
    assert 0 < asked.filter(domain="fever", is_renamed=True).height <= 30

    tiny = f"hf:{made_once('long classifier', lambda path: save_tiny_classifier(path, length=512))}"
    answers = [tmp_path / f"{name}.parquet" for name in ("ready", "tiny")]
    ask_verifier.run(questions, [], answers[1], tiny, environment)
    # In the place of ready: right and 75% sure, except on FEVER's renamed pairs.
    said = LABEL_SPACES["fever"].gold(asked["label"])
    said = (said + (asked["is_renamed"] & (asked["domain"] == "fever")).to_numpy()) % 3
    made_up = (0.125 + 0.625 * np.eye(3)[said]).astype(np.float32)
    ANSWERS.write(answers[0], ANSWERS.frame({"probabilities": made_up}))
    time_verifiers.run(questions, [], times, {"tiny": tiny}, "tiny", 3, environment)
    outputs = [tmp_path / f"verifiers.{suffix}" for suffix in ("csv", "txt", "md")]
    names = ["ready", "tiny"]
    tabulate_verifiers.run(questions, answers, times, *outputs, names, "tiny", ["fnc"], [])

    found = {row[:3]: row[3] for row in pl.read_csv(outputs[0]).rows()}
    assert (
        found["ready", "macro_f1", "all domains"] == found["ready", "behaviour", "templates"] == 100
    )
    assert found["ready", "calibration_error", "unseen domains"] == 25
    assert (found["ready", "flips", "fever"], found["ready", "flips", "fnc"]) == (100, 0)
    mean = np.mean([found["tiny", "macro_f1", name] for name in DOMAINS])
    assert found["ready", "lead", "all domains"] == pytest.approx(100 - mean, abs=0.02)
    assert (
        "tiny, calibrated" in outputs[1].read_text() and "Unseen are FNC" in outputs[2].read_text()
    )
