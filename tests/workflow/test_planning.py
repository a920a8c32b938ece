"""What is noticed, and said, before any job starts."""

import os
import re
import subprocess
import sys

import polars as pl
import pytest

from factmask.workflow import resources

PAIRS = "results/datasets/mine/pairs.parquet"


def write(path, word, label="SUPPORTS"):
    path.write_text(
        "claim,evidence,label\n" + "".join(f"{word} {n},e{word}{n},{label}\n" for n in range(9))
    )
    return path.name


def claims_of_test(project):
    texts = pl.read_parquet(project.results / "datasets/mine/texts.parquet")["text"]
    return texts.gather(pl.read_parquet(project.root / PAIRS).filter(split="test")["claim"])[0]


def test_files_that_trade_places_or_change_are_read_again_whatever_their_names(project):
    first, second = (
        write(project.root / "a {x}.csv", "one"),
        write(project.root / "b<v2>.csv", "two"),
    )
    project.configure(datasets={"mine": {"train": first, "test": second}})
    project.snakemake(PAIRS)
    assert (claims_of_test(project), project.plan(PAIRS)) == ("two 0", set())
    project.configure(datasets={"mine": {"train": second, "test": first}})
    project.snakemake(PAIRS)
    assert claims_of_test(project) == "one 0"
    write(project.root / second, "new")
    assert project.plan(PAIRS) == {"read_own dataset=mine"}


def test_a_record_names_the_role_of_each_input(project):
    project.edit("rules/fever.smk", 'train="resources/fever/train', 'test="resources/fever/train')
    project.edit("rules/fever.smk", 'test="resources/fever/shared', 'train="resources/fever/shared')
    assert "its roles changed" in project.snakemake("-n")


def test_an_error_in_planning_stops_the_run_though_old_results_are_there(project):
    project.edit("rules/masking.smk", "experiment.supersense_shards(", "experiment.nothing(")
    assert "cannot plan the job mask" in project.snakemake("-n", check=False)


@pytest.mark.parametrize(
    ("dataset", "message"),
    [
        ({"columns": {"claim": "title"}}, "a.csv, line 1: no column 'title'"),
        ({}, "a.csv, line 2: unknown label 'yes'"),
    ],
)
def test_a_dry_run_finds_a_wrong_column_or_label(project, dataset, message):
    dataset = {"test": write(project.root / "a.csv", "one", "yes"), **dataset}
    project.configure(datasets={"mine": dataset}, evaluate_on=["mine"])
    output = project.snakemake("-n", check=False)
    assert message in output and "Traceback" not in output


def test_snakemake_itself_refuses_a_key_that_stands_twice(project):
    project.edit("test.yaml", "data_dir: data", "data_dir: other\ndata_dir: data")
    assert "test.yaml, line 2: 'data_dir' is also on line 1" in project.snakemake("-n", check=False)


def test_a_target_may_follow_the_config_and_home_need_not_be_writable(tmp_path):
    (tmp_path / "my.yaml").write_text("seeds: [7]")
    environ = {k: v for k, v in os.environ.items() if k not in ("XDG_CACHE_HOME", "FACTMASK_CACHE")}

    def run(*arguments):
        command = [sys.executable, "-m", "factmask", "run", "--preset", "demo", *arguments]
        home = {"HOME": str(tmp_path / "my.yaml" / "home")}
        done = subprocess.run(
            command, cwd=tmp_path, env=environ | home, capture_output=True, text=True
        )
        return done.stdout + done.stderr

    assert "seed7" in run("--configfile", "my.yaml", "results/table3.json", "-n")
    failed = run("resources/vectors.json")
    assert "Set FACTMASK_CACHE" in failed and "Traceback" not in failed


def test_a_local_run_keeps_within_the_machines_memory(finished):
    provided = re.search(r"Provided resources: mem_mb=\D*(\d+)", finished.logs())
    assert int(provided[1]) == resources.machine_memory()


def test_a_containers_limit_counts(tmp_path, monkeypatch):
    monkeypatch.setattr(resources, "_CONTROL_GROUPS", tmp_path)
    (tmp_path / "memory.max").write_text("max\n")
    assert resources.machine_memory() > 900
    (tmp_path / "memory.max").write_text("1000000000\n")
    assert resources.machine_memory() == 900
