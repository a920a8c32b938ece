"""What a run shows while it works."""

import logging
import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest

from factmask.workflow.display import Display
from factmask.workflow.time_left import Planned, seconds_left


def test_without_a_terminal_each_stage_has_a_few_lines(finished):
    lines = finished.output.partition("Table 3")[0].splitlines()
    assert len(lines) < 40 and "epoch" not in finished.output
    for stage in ("Downloading", "Reading", "Annotating", "Masking", "Training", "Scoring"):
        assert 2 <= sum(line.startswith(f"{stage}: ") for line in lines) <= 5
    assert "Training: 10 of 10 jobs done. In all" in finished.output and " left." in finished.output
    assert "epoch 3/3" in (finished.root / "logs/train/da/fnc/oa_ner/seed1.log").read_text()


def test_a_failure_shows_its_own_message_and_its_log_once(project):
    project.edit(
        "src/factmask/steps/tabulate_metrics.py",
        "    frame =",
        "    raise OSError('no room')\n    frame =",
    )
    output = project.snakemake(check=False)
    assert output.count("factmask: no room") == 1 and "logs/tabulate_metrics.log" in output
    assert "--outputs=" not in output and len(output.splitlines()) < 15


def test_a_terminal_gets_one_display_and_its_cursor_back(project):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "snakemake", "--forcerun", "tabulate_metrics"]
    command += ["--configfile", "workflow/presets/demo.yaml", "test.yaml"]
    environ = project.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, cwd=project.root, env=environ, stdout=theirs, stderr=theirs):
        os.close(theirs)
        screen = b""
        with pytest.raises(OSError, match="Input/output"):  # the terminal closes
            while True:
                screen += os.read(ours, 1 << 16)
    text = screen.decode()
    assert "━" in text and "2/2" in text and "jobs done" not in text
    assert text.rindex("\x1b[?25h") > text.rindex("\x1b[?25l")


def test_the_time_left_learns_from_jobs_of_the_same_kind():
    def job(kind, seconds=None):
        return Planned("train", (kind,), 10, "", seconds=seconds)

    jobs = [job("slow", 100), job("fast", 20), *[job("slow")] * 3, job("other")]
    assert seconds_left(jobs, at_once=2) == (3 * 100 + 60) / 2
    assert seconds_left(jobs, at_once=50) == 100


@pytest.fixture
def told(tmp_path, capsys):
    """What a display says of some records, while three jobs with these logs are running."""

    def tell(logs, *records):
        jobs = {n: Planned("mask", (), 1, str(tmp_path / str(n)), started=1) for n in range(3)}
        for job, text in zip(jobs.values(), logs, strict=False):
            Path(job.log).write_text(text)
        (display := Display()).start(jobs, 1)
        passed = [
            r.get("msg")
            for r in records
            if display.filter(logging.makeLogRecord({"levelno": 20} | r))
        ]
        return capsys.readouterr().err + "".join(passed)

    return tell


def test_a_killed_job_gets_a_likely_cause_and_an_interrupted_one_no_blame(told):
    error = {"event": "job_error", "jobid": 0}
    assert "epoch 1\n  It ended without an error. Its memory" in told(["epoch 1"], error)
    stop = "Terminating processes on user request, this might take some time."
    assert told(["epoch 1"], {"msg": stop}, error) == stop


def test_a_failed_group_blames_the_job_that_failed(told):
    members = [{"event": "job_error", "jobid": n} for n in range(3)]
    group = {"event": "group_error", "job_error_info": members, "aux_logs": ["slurm.log"]}
    text = told(["done", "factmask: no room"], group, *members)
    assert text.count("failed.") == 1 and "no room" in text and "slurm.log" in text
