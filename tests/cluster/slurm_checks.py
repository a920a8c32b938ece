"""The workflow on a real scheduler. `make test-slurm` runs this file; `make test` does not."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from support import slurm

# This cluster keeps no accounts, so `sacct` has nothing to say. The rest spares us some waiting.
PROFILE = [
    *("--profile", "workflow/profiles/slurm", "--slurm-status-command", "squeue"),
    *("--slurm-init-seconds-before-status-checks", "1", "--seconds-between-status-checks", "1"),
    *("--latency-wait", "5"),
]


@pytest.fixture
def on_slurm(project):
    with tempfile.TemporaryDirectory() as folder, slurm.cluster(Path(folder)) as variables:
        project.extra_environ = variables
        yield project


def submissions(project):
    """Each job that the scheduler has seen, as a dictionary."""
    fields = ["State", "Comment", "NumCPUs", "MinMemory", "TimeLimit", "tres-per-job"]
    command = ["squeue", "-h", "--states=all", "--sort=i", "-O", ",".join(f"{f}:|" for f in fields)]
    lines = subprocess.check_output(command, env=project.environ, text=True).splitlines()
    return [dict(zip(fields, line.split("|"), strict=False)) for line in lines]


def test_the_demos_table_is_the_same_as_from_a_local_run(on_slurm, finished):
    shutil.rmtree(on_slurm.results)
    planned = on_slurm.plan()
    on_slurm.snakemake(*PROFILE)
    for name in ("table3.csv", "metrics.csv"):
        assert (on_slurm.results / name).read_bytes() == (finished.results / name).read_bytes()
    jobs = submissions(on_slurm)
    assert {(job["State"], job["NumCPUs"], job["tres-per-job"]) for job in jobs} == {
        ("COMPLETED", "1", "N/A")
    }
    assert 10 < len(jobs) < len(planned) / 2
    assert on_slurm.plan() == set()


def test_a_training_asks_for_a_gpu_and_a_retry_for_more_memory(on_slurm):
    on_slurm.configure(device="cuda")
    # The node's GPU is make-believe, so the job fails.
    on_slurm.edit("src/factmask/hardware.py", "not torch.cuda.is_available()", "True")
    target = "results/models/da/fnc/oa_ner/seed1/model.json"
    on_slurm.snakemake(target, *PROFILE, "--retries", "1", check=False)
    first, second = submissions(on_slurm)
    assert first["tres-per-job"] == second["tres-per-job"] == "gres:gpu:1"
    assert (first["MinMemory"], second["MinMemory"]) == ("4000M", "8000M")
    assert "finds no GPU" in (on_slurm.root / "logs/train/da/fnc/oa_ner/seed1.log").read_text()
