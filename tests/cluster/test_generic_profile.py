"""The generic profile, against stand-ins for PBS that record each request and run its script."""

import os
import subprocess

import pytest

from factmask.workflow.bundle import BUNDLE_DIR

QSUB = """#!/bin/bash
echo "$@" >> "$RECORDS/requests"
sh "${@: -1}" >> "$RECORDS/output" 2>&1
echo $? > "$RECORDS/$$"
echo $$
"""
QSTAT = """#!/bin/sh
printf '    job_state = F\\n    Exit_status = %s\\n' "$(cat "$RECORDS/$3")"
"""
MODEL = "results/models/da/fnc/oa_ner/seed1/weights.safetensors"
PROFILE = ["--profile", "workflow/profiles/generic", "--seconds-between-status-checks", "1"]


def requests(project, folder, *arguments, check=True):
    for name, script in (("qsub", QSUB), ("qstat", QSTAT)):
        (folder / name).write_text(script)
        (folder / name).chmod(0o755)
    project.extra_environ = {
        "PATH": f"{folder}:{os.environ['PATH']}",
        "RECORDS": str(folder),
        "CUDA_VISIBLE_DEVICES": "",
    }
    project.snakemake(*arguments, *PROFILE, check=check)
    return (folder / "requests").read_text().splitlines()


def test_short_jobs_share_one_submission_and_give_the_local_result(project, finished, tmp_path):
    targets = [f"results/masked/fnc/{mask}.parquet" for mask in ("oa_ner", "deletion")]
    [request] = requests(project, tmp_path, *targets, "--force")
    assert "-N masks -l select=1:ncpus=1:mem=2000mb -l walltime=0:10:00" in request
    for target in targets:
        assert (project.root / target).read_bytes() == (finished.root / target).read_bytes()


def test_a_training_asks_for_a_gpu_and_a_retry_for_more(project, tmp_path):
    project.configure(device="cuda")
    first, second = requests(project, tmp_path, MODEL, "--force", "--retries", "1", check=False)
    assert "mem=4000mb:ngpus=1 -l walltime=0:14:00" in first
    assert "mem=8000mb:ngpus=1 -l walltime=0:28:00" in second


@pytest.mark.parametrize(
    ("qstat", "status"),
    [
        ("echo '    job_state = Q'", "running"),
        ("echo 'qstat: Unknown Job Id 7' >&2; exit 153", "failed"),
        ("echo 'cannot connect to server' >&2; exit 1", "failed"),
        ('[ -e "$0.asked" ] && echo "job_state = R"; touch "$0.asked"', "running"),
    ],
)
def test_a_lost_job_fails_but_one_missed_answer_loses_none(tmp_path, qstat, status):
    for name, script in (("qstat", qstat), ("sleep", "")):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    command = [BUNDLE_DIR / "workflow/profiles/generic/status.sh", "7"]
    environ = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    assert subprocess.check_output(command, env=environ, text=True) == f"{status}\n"
