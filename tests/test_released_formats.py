"""What the first release stored still opens. tests/released/v1 was written by commit c596ba3."""

import json
from pathlib import Path

import polars as pl
import pytest
import yaml
from polars.testing import assert_frame_equal
from snakemake.utils import update_config

import factmask
from factmask.annotation.store import ANNOTATIONS, SUPERSENSES
from factmask.datasets.pairs import PAIRS, TEXTS, read_split, weights_of
from factmask.evaluation.predictions import PREDICTIONS
from factmask.evaluation.scores import SCORES, score_files
from factmask.masking import registry, tag_rules
from factmask.masking.store import MASKED
from factmask.steps import tabulate_matrix
from factmask.workflow.bundle import BUNDLE_DIR
from factmask.workflow.config import Config
from factmask.workflow.provenance import Auditor, Recipe

V1 = Path(__file__).parent / "released" / "v1"
RESULTS = V1 / "results"


@pytest.mark.parametrize("answers", sorted(V1.glob("answers/*.csv")), ids=lambda path: path.stem)
def test_its_models_give_the_same_answers(answers):
    mask = V1 / "shared_nouns.py" if "shared_nouns" in answers.stem else None
    model = factmask.Model(RESULTS.joinpath("models", *answers.stem.split("-"), "seed1"), mask=mask)
    ours = model.predict_frame(pl.read_csv(V1 / "pairs.csv"))
    assert_frame_equal(ours, pl.read_csv(answers), abs_tol=1e-4)


@pytest.mark.parametrize(
    ("layout", "name"),
    [
        (PAIRS, "datasets/shops/pairs"),
        (TEXTS, "datasets/shops/texts"),
        (ANNOTATIONS, "annotations/shops/0"),
        (SUPERSENSES, "supersenses/shops/0"),
        (MASKED, "masked/shops/oa_ner_ss"),
        (PREDICTIONS, "predictions/da/shops/oa_ner_ss/seed1/shops"),
        (SCORES, "scores/da"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_its_parquet_opens_whole(layout, name):
    stored = pl.read_parquet(RESULTS / f"{name}.parquet")
    assert_frame_equal(layout.read(RESULTS / f"{name}.parquet")[stored.columns], stored)


def test_its_pairs_all_weigh_the_same():
    folder = RESULTS / "datasets/shops"
    pairs = read_split(folder / "pairs.parquet", folder / "texts.parquet", "train")
    masked = MASKED.read(RESULTS / "masked/shops/oa_ner_ss.parquet")
    assert {pair.weight for pair in pairs} == {None} and set(weights_of(masked)) == {1}


def test_its_predictions_and_scores_can_be_tabulated(tmp_path):
    cell = {"method": "da", "mask": "oa_ner_ss", "train": "shops", "eval": "shops", "seed": 1}
    scores, _ = score_files(
        [RESULTS / "predictions/da/shops/oa_ner_ss/seed1/shops.parquet"], [cell], 100
    )
    assert scores.filter(metric="accuracy")["value"].item() == 100
    tabulate_matrix.run(
        [RESULTS / "scores/da.parquet"], tmp_path / "m.csv", [], [("shops", "shops")]
    )
    stored, ours = (
        json.loads(f.read_text()) for f in (RESULTS / "matrix.json", tmp_path / "m.json")
    )
    assert stored.items() <= ours.items()


def test_its_config_and_provenance_are_read(monkeypatch):
    monkeypatch.chdir(V1)
    values = yaml.safe_load((BUNDLE_DIR / "config.yaml").read_text())
    update_config(values, yaml.safe_load(Path("config.yaml").read_text()))
    assert Config.load(values).method("da").settings["hidden_size"] == 16
    output = Path("results/masked/shops/oa_ner_ss.parquet")
    assert Auditor().why_stale(Recipe("mask"), {}, [output]).startswith("its settings changed")


@pytest.mark.parametrize(
    "name", [*sorted(registry.built_in()), "spacy", "stanza", tag_rules.TIDYING]
)
def test_the_rules_for_tags_are_those_of_the_released_models(name):
    """After an edit that changes no tag, add the new fingerprint to masking/same_tags.json."""
    assert tag_rules.gives_same_tags(name, None), tag_rules.code_of_rules(name)
