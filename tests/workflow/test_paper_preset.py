import yaml
from snakemake.utils import update_config

from factmask.workflow.bundle import BUNDLE_DIR, PRESETS_DIR
from factmask.workflow.config import Config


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
