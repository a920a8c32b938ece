"""From planted predictions, through the statistics, to sentences."""

import polars as pl
import pytest
from support.scores import planted

from factmask.reporting.answer import answer
from factmask.reporting.grid import Grid

NO_OVERLAP = pl.DataFrame()
CONFIG = {
    "masks": ["oa_ner", "deletion", "basic_ner"],
    "analysis": {
        "transfer": [{"method": "constant"}, {"method": "robust"}],
        "also_evaluate_on": [],
    },
}


def effects(**shifts):
    """By mask or method: what it adds in the other domain. Basic NER's depends on the seed."""

    def share_right(run):
        away = run["train"] != run["eval"]
        name = run["mask"] if run["method"] == "da" else run["method"]
        noise = 0.1 * (run["seed"] - 1.7) * (name == "basic_ner")
        return (0.4 + shifts.get(name, 0) if away else 0.8) + noise

    return share_right


def told(folder, shifts, overlap=NO_OVERLAP, idle=None, **config):
    found = answer(planted(folder, effects(**shifts), idle, **CONFIG | config), overlap)
    return found.headline, " ".join(found.paragraphs)


@pytest.mark.parametrize(
    ("shifts", "headline", "advice"),
    [
        (
            {"oa_ner": 0.2, "robust": 0.1},
            "Masking helped on a new domain: OA-NER gains 20.0 points",
            "60.0%: 20.0 points above the unmasked model, and 10.0 above the next best, Robust.",
        ),
        (
            {"deletion": -0.2, "robust": 0.3},
            "Masking did not help on a new domain, and 1 mask did harm",
            "Use Robust, a verifier",
        ),
        ({}, "Masking made no clear difference on a new domain", "That gain is not established."),
        (
            {"basic_ner": -0.05, "constant": -0.1},
            "Masking made no clear difference on a new domain",
            "Keep the un",
        ),
        ({"basic_ner": -0.05}, "Masking made no clear difference on a new domain", "Rely on none"),
        (
            {"constant": 0.3, "oa_ner": 0.2},
            "Masking helped on a new domain: OA-NER gains 20.0 points",
            "Rely on none of these verifiers on a new domain. The highest mean, 70.0%, is that of "
            "Constant label, a baseline that always gives one answer; the best verifier, OA-NER,",
        ),
    ],
)
def test_the_numbers_decide_the_answer(tmp_path, shifts, headline, advice):
    found = told(tmp_path, shifts)
    assert found[0] == headline and advice in found[1]


def test_only_significant_cells_get_a_star(tmp_path):
    results = planted(tmp_path, effects(oa_ner=0.2), **CONFIG)
    scores = {line.name: [c.score for c in line.cells] for line in Grid.compared(results).lines}
    assert scores["oa_ner"] == ["80.0", "60.0*", "80.0", "60.0*"]
    assert scores["basic_ner"] == ["83.0", "43.0", "83.0", "43.0"]
    families = dict(results.tests["family"].value_counts().rows())
    assert families == {"da_masks": 12, "methods": 8, "domains": 2}


def test_one_seed_gives_no_verdict(tmp_path):
    headline, text = told(tmp_path, {"oa_ner": 0.2}, seeds=[1])
    assert headline.startswith("This run cannot say") and "significant" not in text
    assert text.startswith("Try OA-NER")


def test_no_verdict_rests_on_a_doubtful_cell(tmp_path):
    headline, text = told(tmp_path, {"oa_ner": 0.2}, idle="oa_ner")
    assert "helped" not in headline and "significant" not in text
    assert "its score is doubtful (the model does no better than a constant on dev)" in text


def test_one_domain_gives_the_in_domain_answer(tmp_path):
    headline, text = told(tmp_path, {}, train_on=["scifact"], evaluate_on=["scifact"])
    assert headline == "Masking made no clear difference in domain"
    assert "The unmasked model scores 80.0% in domain (by accuracy)." in text


def test_many_domains_are_counted_and_shown_in_parts(tmp_path):
    domains = ["fnc", "fever", "scifact"]
    config = CONFIG | {"train_on": domains, "evaluate_on": domains, "masks": ["oa_ner"]}
    results = planted(tmp_path, effects(oa_ner=0.2), **config)
    text = " ".join(answer(results, NO_OVERLAP).paragraphs)
    assert "Of its 6 tests against the unmasked model, it is significantly better in 6." in text
    parts = [[column[:2] for column in part.columns] for part in Grid.compared(results).parts()]
    assert parts == [[(train, target) for target in domains] for train in domains]


def test_shared_text_is_told(tmp_path):
    overlap = pl.DataFrame(
        {"train": ["a", "b"], "eval": ["b", "a"], "pairs": 400, "either": [100, 1]}
    )
    text = told(tmp_path, {}, overlap, seeds=[1])[1]
    assert "Of the 400 test pairs of b, 100 (25%)" in text and "test pairs of a" not in text


def test_a_proven_mask_is_told_beside_a_higher_one_that_is_not(tmp_path):
    def share_right(run):
        away = {"oa_ner": 0.8 if run["train"] == "fnc" else 0.3, "deletion": 0.5}
        return away.get(run["mask"], 0.4) if run["train"] != run["eval"] else 0.8

    headline, paragraphs = answer(planted(tmp_path, share_right, **CONFIG), NO_OVERLAP)
    assert "Deletion gains 10.0" in headline and paragraphs[0].startswith("Try OA-NER")
    assert (
        "The safer choice is Deletion" in paragraphs[0]
        and "gain, Deletion, scores" in paragraphs[1]
    )
