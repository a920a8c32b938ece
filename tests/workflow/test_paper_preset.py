from copy import deepcopy

import pytest
import yaml
from snakemake.utils import update_config

from factmask.errors import FactmaskError
from factmask.workflow.bundle import BUNDLE_DIR, PRESETS_DIR
from factmask.workflow.config import Config
from factmask.workflow.reproduction import ROWS, ladder_runs


def test_the_paper_preset_is_the_full_experiment_with_the_authors_choices():
    values = yaml.safe_load((BUNDLE_DIR / "config.yaml").read_text())
    update_config(values, yaml.safe_load((PRESETS_DIR / "paper.yaml").read_text()))
    config = Config.load(values)
    model = config.method("da").settings
    assert (config.sample, config.vectors, config.fnc.dev_split) == (False, "glove", "row")
    assert [model[key] for key in ("vocabulary", "optimizer", "epochs", "stop_on")] == [
        "source", "adagrad", 140, "accuracy",
    ]  # fmt: skip
    assert model["attention_steps"] is None and not config.annotator.tidy


def test_by_default_the_constant_is_chosen_on_the_training_pairs():
    config = Config.load(yaml.safe_load((BUNDLE_DIR / "config.yaml").read_text()))
    assert config.method("constant").settings["stance"] is None


def test_the_ladder_ends_at_the_paper_preset_but_for_the_cap_and_the_precision():
    values = yaml.safe_load((BUNDLE_DIR / "config.yaml").read_text())
    *_, last = Config.load(deepcopy(values)).ladder.values()
    update_config(values, yaml.safe_load((PRESETS_DIR / "paper.yaml").read_text()))
    del values["methods"]["da"]["precision"]
    values["methods"]["da"] |= {"epochs": 5, "store_epochs": True}
    assert last.model_dump() == Config.load(values).model_dump()


def test_a_step_trains_only_what_it_changes():
    config = Config.load(yaml.safe_load((BUNDLE_DIR / "config.yaml").read_text()))
    seen, new = set(), {}
    for row in ROWS:
        models = {(r["method"], r["train"], r["mask"], r["seed"]) for r in ladder_runs(config, row)}
        new[row], seen = len(models - seen), seen | models
    assert list(new.values()) == [18, 6, 6, 6, 6, 0, 3, 6, 30, 0]


def test_a_method_may_be_like_another_but_not_like_itself():
    values = yaml.safe_load((BUNDLE_DIR / "config.yaml").read_text())
    values["methods"]["mine"] = {"like": "da_controlled", "epochs": 2}
    settings = Config.load(values).method("mine").settings
    assert (settings["pooling"], settings["epochs"]) == ("mean", 2)
    values["methods"]["mine"]["like"] = "mine"
    with pytest.raises(FactmaskError, match="`like` itself"):
        Config.load(values)
