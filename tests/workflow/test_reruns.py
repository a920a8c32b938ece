"""After a change, exactly the affected jobs are planned."""

import json
import os
import shutil
import time
from itertools import product

import pytest
import yaml

from factmask.fingerprint import fingerprint
from factmask.models.registry import Method
from factmask.sources import manifest
from factmask.workflow.bundle import BUNDLE_DIR
from factmask.workflow.experiment import Experiment

MASKS = ["lexicalized", "deletion", "basic_ner", "oa_ner", "oa_ner_ss"]
DOMAINS = ["fnc", "fever"]


def tables(masks=MASKS):
    scores = {f"score mask={mask} method=da part=scores" for mask in masks}
    return scores | {"tabulate_metrics", "tabulate_table3"}


def predictions(masks=MASKS, train=DOMAINS, seed=1):
    return {f"predict mask={m} method=da seed={seed} train={t}" for m, t in product(masks, train)}


def from_training(masks=MASKS, train=DOMAINS, seed=1):
    jobs = {f"train mask={m} method=da seed={seed} train={t}" for m, t in product(masks, train)}
    return jobs | predictions(masks, train, seed=seed) | tables(masks)


def from_masking(masks, datasets=DOMAINS):
    jobs = {f"mask dataset={dataset} mask={mask}" for dataset, mask in product(datasets, masks)}
    return jobs | from_training(masks, datasets) | predictions(masks)


def shards(rule, datasets=DOMAINS):
    return {f"{rule} dataset={dataset} shard={n}" for dataset in datasets for n in (0, 1)}


def from_annotation(datasets=DOMAINS):
    jobs = shards("annotate", datasets) | shards("tag_supersenses", datasets)
    return jobs | from_masking(MASKS, datasets)


@pytest.fixture
def amnesic(project):
    """Without Snakemake's own records, so that our provenance alone must notice."""
    shutil.rmtree(project.root / ".snakemake")
    return project


@pytest.mark.parametrize(
    ("module", "expected"),
    [
        ("masking/deletion.py", from_masking(["deletion"])),
        ("masking/oa_ner.py", from_masking(["oa_ner", "oa_ner_ss"])),
        ("masking/shared/entity_types.py", from_masking(["basic_ner", "oa_ner", "oa_ner_ss"])),
        ("models/decomposable_attention/network.py", from_training()),
        ("annotation/spacy_backend.py", from_annotation()),
        ("annotation/stanza_backend.py", set()),
        ("evaluation/metrics.py", tables()),
        ("tables/workbook.py", set()),
        (
            "tables/delimited.py",
            {"read_published dataset=fnc", "tidy dataset=fnc"} | from_annotation(["fnc"]),
        ),
        ("augmentation/distractors.py", set()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_edited_code(amnesic, module, expected):
    amnesic.edit_code(module)
    assert amnesic.plan() == expected


@pytest.mark.parametrize(
    ("config", "expected"),
    [
        ({"mask_settings": {"basic_ner": {"entity_types": "fine"}}}, from_masking(["basic_ner"])),
        (
            {"mask_settings": {"oa_ner": {"entity_types": "fine"}}},
            from_masking(["oa_ner", "oa_ner_ss"]),
        ),
        ({"seeds": [1, 2]}, from_training(seed=2)),
        (
            {"evaluate_on": [*DOMAINS, "fever_nearest"]},
            predictions() | tables(),
        ),
        ({"methods": {"da": {"epochs": 3, "learning_rate": 0.01}}}, from_training()),
        ({"methods": {"da": {"epochs": 3, "batch_size": 32}}}, set()),
        (
            {"annotator": {"model": "en_core_web_sm"}},
            from_annotation() | {"fetch source=annotator"},
        ),
    ],
    ids=lambda value: json.dumps(value) if isinstance(value, dict) else "",
)
def test_changed_settings(project, config, expected):
    project.configure(**config)
    assert project.plan() == expected


def test_a_new_mask(project):
    folder = project.root / "src/factmask/masking"
    shutil.copy(folder / "deletion.py", folder / "mine.py")
    project.configure(masks=[*MASKS, "mine"])
    assert project.plan() == from_masking(["mine"])


def test_another_version_of_the_annotators_library(project):
    metadata = project.root / "src" / "spacy-3.8.999.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Name: spacy\nVersion: 3.8.999\n")
    assert project.plan() == from_annotation()


def test_other_content_of_the_same_size_and_date(amnesic):
    path = amnesic.root / "data/fnc/train_bodies.csv"
    before = path.stat()
    amnesic.edit(path, "hoax", "joke")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    reading = {
        "fetch source=fnc/train_bodies.csv",
        "read_published dataset=fnc",
        "tidy dataset=fnc",
    }
    assert amnesic.plan() == reading | from_annotation(["fnc"])


def test_comments_docstrings_dates_folders_and_cores_change_nothing(project):
    project.edit("src/factmask/masking/oa_ner.py", '"""', '# A comment.\n\n"""Reworded. ')
    (project.root / "data").rename(project.root / "moved")
    project.configure(data_dir="moved")
    for path in sorted(project.root.rglob("*"), reverse=True):  # inputs get the later dates
        if path.is_file() and ".snakemake" not in path.parts and path.stat().st_nlink == 1:
            path.touch()
    assert project.plan("--cores", "7") == set()


def test_losing_snakemakes_records_changes_nothing(amnesic):
    assert amnesic.plan() == set()


def test_a_copy_with_new_dates_and_without_snakemakes_records_changes_nothing(amnesic):
    for age, stage in enumerate(["resources", "datasets", "annotations", "masked", "models"]):
        for path in amnesic.root.glob(f"**/{stage}/**/*.*"):  # earlier stages look newer
            if "src" not in path.parts:
                os.utime(path, (time.time() + 100 - age,) * 2)
    assert amnesic.plan() == set()
    assert amnesic.plan("--forcerun", "score") == tables()


def test_touch_accepts_an_edit_of_the_code_and_no_other_change(project):
    project.edit_code("masking/deletion.py")
    project.configure(mask_settings={"basic_ner": {"entity_types": "fine"}})
    assert "deletion.parquet is accepted" in project.snakemake("--touch")
    assert project.plan() == from_masking(["basic_ner"])


def test_a_methods_controls_are_in_its_fingerprint():
    method = Method(model="decomposable_attention", settings={"distractors": 3})
    code = fingerprint("factmask.steps.train", *method.modules(training=True))
    assert "factmask/augmentation/distractors.py" in code


def test_an_edit_to_stanzas_processors_changes_the_pins_of_download_and_annotation(monkeypatch):
    experiment = Experiment(yaml.safe_load((BUNDLE_DIR / "config.yaml").read_text()))
    before = experiment.source_pins("annotator"), experiment.annotator_pins()
    monkeypatch.setattr(manifest, "STANZA_PROCESSORS", "tokenize,pos,lemma,ner,depparse")
    assert experiment.source_pins("annotator") != before[0]
    assert experiment.annotator_pins() != before[1]


def test_a_deleted_index_is_made_again(project):
    shard = project.results / "datasets/fever/retrieved/0.parquet"
    before = shard.read_bytes()
    for path in (shard, *project.results.glob("datasets/fever/index/*.idx")):
        path.unlink()
    project.snakemake("results/datasets/fever/retrieved/0.parquet")
    assert shard.read_bytes() == before
    assert project.plan() == set()


def test_a_change_that_only_part_of_the_workflow_has_seen(amnesic):
    amnesic.edit("src/factmask/masking/deletion.py", "[None] *", "['-'] *")
    masked = amnesic.results / "masked/fnc/deletion.parquet"
    amnesic.snakemake("results/masked/fnc/deletion.parquet")
    os.utime(masked, (0, 0))
    shutil.rmtree(amnesic.root / ".snakemake")
    assert amnesic.plan() == from_masking(["deletion"]) - {"mask dataset=fnc mask=deletion"}


def test_a_tampered_output_is_made_again(project):
    project.edit("results/table3.csv", "lexicalized,", "lexicalized,1")
    assert project.plan() == {"tabulate_table3"}


def test_deleted_intermediates_are_missed_only_when_stale(amnesic):
    for path in amnesic.results.glob("annotations/*/*.parquet"):
        path.unlink()
    assert amnesic.plan() == set()
    amnesic.edit_code("annotation/spacy_backend.py")
    assert amnesic.plan() == from_annotation()


def test_an_output_records_what_made_it(finished):
    path = finished.results / "models/da/fnc/oa_ner/seed1/provenance/weights.safetensors.json"
    record = json.loads(path.read_text())
    assert "factmask/models/decomposable_attention/network.py" in record["code"]
    assert record["settings"]["method"]["settings"]["epochs"] == 3
    assert set(record["inputs"]) == {"results/masked/fnc/oa_ner.parquet", "results/vectors.arrow"}
    assert {"python", "torch", "polars"} <= set(record["libraries"])


def test_snakemake_finds_no_lint(project):
    assert "Congratulations" in project.snakemake("--lint")
