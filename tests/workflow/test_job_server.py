import json
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from factmask.workflow import job_server


def wait_until(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def server(monkeypatch, tmp_path):
    monkeypatch.setattr(job_server, "_LIBRARIES", ["tabulate"])  # which no fetch imports
    monkeypatch.setenv("FACTMASK_JOB_SERVER", "")
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    process = job_server.start()
    address = Path(os.environ["FACTMASK_JOB_SERVER"])
    wait_until(address.exists)
    monkeypatch.chdir(tmp_path)
    Path("vectors.txt").write_text("a 1\n")
    yield process
    process.communicate(timeout=30)
    assert not address.parent.exists()


def fetch(name, **environ):
    options = [f"--settings={json.dumps({'name': name})}", '--outputs={"receipt": "r.json"}']
    command = [sys.executable, "-m", "factmask", "step", "fetch", *options]
    return subprocess.Popen(command, env=os.environ | environ, stderr=subprocess.PIPE, text=True)


@pytest.mark.parametrize(("threads", "is_forked"), [("1", True), ("2", False)])
def test_a_job_of_one_thread_is_forked_in_its_own_folder(server, threads, is_forked):
    assert fetch("vectors.txt", OMP_NUM_THREADS=threads).wait() == 0
    record = json.loads(Path("provenance/r.json.json").read_text())
    assert ("tabulate" in record["libraries"]) == is_forked


def test_a_failure_reads_as_it_does_without_a_server(server):
    forked, alone = fetch("absent.txt"), fetch("absent.txt", FACTMASK_JOB_SERVER="nowhere")
    message = forked.communicate()[1]
    assert "neither a known download" in message and message == alone.communicate()[1]
    assert forked.returncode == alone.returncode == 1


@pytest.mark.parametrize("victim", ["command", "fork"])
def test_the_command_and_its_fork_die_together(server, victim):
    os.mkfifo("endless.txt")
    command, forks = fetch("endless.txt"), psutil.Process(server.pid).children
    wait_until(forks)
    (fork,) = forks()
    (command if victim == "command" else fork).kill()
    assert command.wait(30) != 0
    wait_until(lambda: not fork.is_running())
