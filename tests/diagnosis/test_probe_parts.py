import ast
import re

import numpy as np
import pytest

from factmask.datasets.labels import LABEL_SPACES, stance_sets
from factmask.datasets.mismatching import with_other_evidence
from factmask.datasets.pairs import Pair
from factmask.diagnosis.probe.baselines import baselines
from factmask.diagnosis.probe.behaviour import behaviour
from factmask.diagnosis.probe.figures import share
from factmask.diagnosis.probe.replies import Replies, texts_of
from factmask.diagnosis.probe.scores import calibration
from factmask.diagnosis.probe.templates import template_pairs, templates
from factmask.fingerprint import PACKAGE_DIR, fingerprint


def replies(pairs, answers, space):
    rows = {texts_of(pair): row for row, pair in enumerate(pairs)}
    return Replies(rows, np.array(answers, np.float32), lambda rows, _: rows, space)


def scores(space, label_of):
    """Of a model that gives the label of its space which is nearest to `label_of`'s."""
    pairs, own = template_pairs(), stance_sets(LABEL_SPACES[space].labels)
    fits = stance_sets(list(map(label_of, pairs))) @ own.T
    answers = fits + np.linspace(0, 0.1, len(own))
    return behaviour(replies(pairs, answers, space))


def test_each_kind_has_twenty_different_templates():
    assert len(templates()) == 8
    for groups in templates().values():
        wordings = {re.sub(r"[A-Z]\w+", "", group[0].evidence[0]) for group in groups}
        assert len(wordings) == len(groups) >= 20
    pairs = template_pairs()
    assert len(set(map(texts_of, pairs))) == len(pairs)
    assert not [pair for pair in pairs if re.search(r"[][{}|]|  ", pair.claim + pair.evidence[0])]


@pytest.mark.parametrize("space", LABEL_SPACES)
def test_right_answers_pass_all_and_a_constant_passes_none(space):
    assert {k["passed"]["value"] for k in scores(space, lambda pair: pair.label).values()} == {100}
    for label in LABEL_SPACES[space].labels:
        found = scores(space, lambda _, label=label: label).values()
        assert {kind["passed"]["value"] for kind in found} == {0}


def test_only_the_exact_score_asks_which_other_label():
    found = scores("fever", lambda pair: "SUPPORTS" if pair.label == "SUPPORTS" else "REFUTES")
    assert [found["irrelevant_evidence"][key]["value"] for key in ("passed", "exact")] == [100, 0]
    assert found["negation"]["exact"]["value"] == 100
    assert scores("binary", lambda pair: pair.label)["irrelevant_evidence"]["exact"] is None


def test_nothing_that_trains_can_reach_the_templates():
    folders = ("augmentation", "models", "training", "steps")
    files = [file for folder in folders for file in (PACKAGE_DIR / folder).rglob("*.py")]
    files = [file for file in files if file.stem not in ("draw_questions", "tabulate_verifiers")]
    assert not [name for name in fingerprint(*map(str, files)) if "diagnosis/probe" in name]
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_bytes())))
    strings = [str(node.value) for node in nodes if isinstance(node, ast.Constant)]
    assert not [text for text in strings if re.search(r"diagnosis[./]|probe[./]", text)]


def test_a_share_has_wilsons_interval_and_copies_do_not_narrow_it():
    hits = np.arange(400) < 40
    alone, copied = share(hits, range(400)), share(hits.repeat(5), list(np.arange(400).repeat(5)))
    assert [alone["low"], alone["high"]] == pytest.approx([7.43, 13.33], abs=0.03)
    assert (copied["low"], copied["high"]) == (alone["low"], alone["high"])
    assert share([False] * 20, range(20))["high"] > 15
    assert share([True, False], "aa")["low"] is share([], []) is None


def test_calibration_of_a_model_that_is_too_sure_and_too_unsure():
    labels = ["SUPPORTS"] * 75 + ["REFUTES"] * 25 + ["SUPPORTS"] * 85 + ["REFUTES"] * 15
    pairs = [Pair(str(n), "", str(n), label, str(n), [""]) for n, label in enumerate(labels)]
    said = replies(pairs, [[0.95, 0.05]] * 100 + [[0.55, 0.45]] * 100, "binary")
    found = calibration(pairs, said, "binary")
    assert found["error"]["low"] < found["error"]["value"] == 25 < found["error"]["high"]
    assert found["overconfidence"]["value"] == -5
    assert [(b["confidence"], b["accuracy"]["value"]) for b in found["bins"]] == [
        (55, 85),
        (95, 75),
    ]


def test_baselines_find_a_give_away_but_cannot_learn_a_story_by_heart():
    def accuracy(word_of):
        labels = np.random.default_rng(0).choice(["SUPPORTS", "REFUTES"], 60).repeat(6).tolist()
        pairs = [
            Pair("", "", str(n // 6), label, word_of(n // 6, label), ["so"])
            for n, label in enumerate(labels)
        ]
        return (
            baselines(pairs, 360, LABEL_SPACES["binary"])["claim_only"] == np.array(labels)
        ).mean()

    assert accuracy(lambda story, label: f"it {label}") == 1
    assert accuracy(lambda story, label: f"it w{story}") < 0.7


def test_other_evidence_is_from_another_story():
    pairs = [Pair("", "", str(n // 5), "", f"c{n}", [f"{n // 5} {n}"]) for n in range(15)]
    twins = with_other_evidence(pairs)
    assert len(twins) == 15 and all(new.evidence[0][0] != old.story for old, new in twins)
    assert with_other_evidence(pairs[:5]) == []
