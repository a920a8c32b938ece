"""After a change, exactly the affected jobs are planned."""

import json
import os
import shutil
from itertools import product

import pytest

MASKS = ["lexicalized", "deletion", "basic_ner", "oa_ner", "oa_ner_ss"]
DOMAINS = ["fnc", "fever"]
TABLES = {"score method=da", "tabulate_metrics", "tabulate_table3"}


def predictions(masks=MASKS, train=DOMAINS, evaluate=DOMAINS, seed=1):
    cells = product(evaluate, masks, train)
    return {f"predict eval={e} mask={m} method=da seed={seed} train={t}" for e, m, t in cells}


def from_training(masks=MASKS, train=DOMAINS, seed=1):
    jobs = {f"train mask={m} method=da seed={seed} train={t}" for m, t in product(masks, train)}
    return jobs | predictions(masks, train, seed=seed) | TABLES


def from_masking(masks, datasets=DOMAINS):
    jobs = {f"mask dataset={dataset} mask={mask}" for dataset, mask in product(datasets, masks)}
    return jobs | from_training(masks, datasets) | predictions(masks, evaluate=datasets)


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
        ("evaluation/metrics.py", TABLES),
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
            predictions(evaluate=["fever_nearest"]) | TABLES,
        ),
        ({"methods": {"da": {"epochs": 3, "learning_rate": 0.01}}}, from_training()),
        ({"methods": {"da": {"epochs": 3, "learning_rate": 0.001}}}, set()),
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
    reading = {"fetch source=fnc/train_bodies.csv", "read_fnc"}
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
