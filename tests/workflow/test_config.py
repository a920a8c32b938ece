import pytest
import yaml
from snakemake.utils import update_config

from factmask.cli.main import main
from factmask.datasets.catalog import evaluation_sets
from factmask.errors import FactmaskError
from factmask.workflow.bundle import BUNDLE_DIR, PRESETS_DIR
from factmask.workflow.config import Config


def load(overrides):
    values = yaml.safe_load((BUNDLE_DIR / "config.yaml").read_text())
    update_config(values, overrides)
    return Config.load(values)


def test_the_default_is_the_full_experiment_and_never_the_sample():
    config = load({})
    assert (config.annotator.backend, config.vectors, len(config.seeds)) == ("stanza", "glove", 3)
    assert config.environment.data_dir is None


@pytest.mark.parametrize("preset", sorted(PRESETS_DIR.glob("*.yaml")), ids=lambda path: path.stem)
def test_only_the_demo_preset_reads_the_sample(preset):
    assert load(yaml.safe_load(preset.read_text())).sample == (preset.stem == "demo")


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"datadir": "x"}, "unknown key 'datadir'. Did you mean 'data_dir'"),
        ({"annotator": {"backnd": "spacy"}}, "annotator: .*Did you mean 'backend'"),
        ({"methods": {"da": {"epoch": 3}}}, "methods.da.*Did you mean 'epochs'"),
        ({"methods": {"da": {"epochs": 0}}}, "methods.da.*epochs: .*greater than 0"),
        ({"methods": {"new": {"model": "decomposable"}}}, "Did you mean 'decomposable_attention'"),
        ({"methods": {"robust": {"teachers": ["oaner"]}}}, "robust.teachers: .*mean 'oa_ner'"),
        ({"methods": {"da": {"average_from": 11}}}, "average_from is past the last epoch"),
        ({"methods": {"allennlp": {"pooling": "mean"}}}, "allennlp has no pooling"),
        ({"masks": ["oaner"]}, "masks: .*Did you mean 'oa_ner'"),
        ({"mask_settings": {"oa_ner": {"entity_type": "fine"}}}, "Did you mean 'entity_types'"),
        ({"evaluate_on": ["feverr"]}, "Did you mean 'fever'"),
        ({"seeds": [1, 1]}, "listed twice"),
    ],
)
def test_mistakes_are_explained(overrides, message):
    with pytest.raises(FactmaskError, match=message):
        load(overrides)


OWN = {"mine": {"test": __file__}}


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"datasets": {"mine": {"file": "nowhere.csv"}}}, "datasets.mine: there is no file"),
        ({"datasets": {"mine": {}}}, "give either `file`, or some of"),
        ({"datasets": {"mine": {"train": __file__, "test": __file__}}}, "two splits name one file"),
        ({"datasets": {"mine": {"labels": {"a": "SUPPORT"}}}}, "Did you mean 'SUPPORTS'"),
        ({"datasets": {"fever_dev": OWN["mine"]}}, "the name 'fever_dev' is taken"),
        ({"datasets": OWN, "train_on": ["mine"]}, "mine has no train pairs"),
        ({"datasets": OWN, "evaluate_on": ["mien"]}, "Did you mean 'mine'"),
        ({"evaluate_on": ["fever_retrieved"]}, "needs fever/dev_retrieved_evidence.jsonl"),
        ({"sample": True, "evaluate_on": ["symmetric"]}, "symmetric needs .*Set data_dir"),
        ({"masks": ["mine/oa_ner.py"]}, "there is already a mask 'oa_ner'"),
        ({"masks": ["nowhere.py"]}, "nowhere.py: is not a file"),
    ],
)
def test_mistakes_with_own_data_and_masks_are_explained(overrides, message):
    with pytest.raises(FactmaskError, match=message):
        load(overrides)


@pytest.mark.parametrize("name", ["arc", "arc_dev", "summedits"])
def test_a_users_data_set_wins_the_name_of_a_published_one(name):
    for sample in (False, True):  # whether the published files are at hand or not
        config = load({"sample": sample, "datasets": {name: OWN["mine"]}, "evaluate_on": [name]})
        assert evaluation_sets(config.splits)[name] == (name, "test")
        assert config.splits[name] == config.datasets[name].splits


def test_only_readable_data_sets_are_offered():
    assert {"symmetric", "scifact", "climate_fever"} < load({}).splits.keys()
    assert load({"sample": True, "datasets": OWN}).splits.keys() == {"fnc", "fever", "mine"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "my.yaml: is not a file"),
        ("seeds: [1]\nvectors: café".encode("cp1252"), "my.yaml, line 2: byte 0xe9"),
        (b"seeds: [1]\nmasks:\n\t- a", "my.yaml, line 3: broken YAML"),
        (b"methods:\n  da: {}\n  da: {}", "my.yaml, line 3: 'da' is also on line 2"),
        ("seeds: [1]".encode("utf-16-le"), "my.yaml, line 1: has a control character"),
        (b"# nothing", "my.yaml: holds no settings"),
    ],
)
def test_a_faulty_config_file_is_named_with_its_line(tmp_path, content, message):
    if content:
        (tmp_path / "my.yaml").write_bytes(content)
    with pytest.raises(SystemExit, match=message):
        main(["run", "--configfile", str(tmp_path / "my.yaml")])
