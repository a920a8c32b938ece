"""What a run shows while it works."""

import os
import pty
import subprocess
import sys

import pytest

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
