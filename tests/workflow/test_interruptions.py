"""Killed jobs and a full disk."""

import json
import re
import resource
import shlex
import signal
import subprocess

from factmask.workflow.provenance import paths_of

SMALL = {"masks": ["oa_ner_ss"]}
# Loaded by each job's Python. It cuts the nth file that is about to be renamed, and dies.
KILLER = """
import os, signal, sys

def kill(event, arguments, renames=[]):
    if event == "os.rename" and os.fspath(arguments[1]).startswith(("results", "resources")):
        renames.append(arguments[0])
        if len(renames) == int(os.environ.get("KILL_AT", 0)):
            if os.path.isfile(arguments[0]):
                os.truncate(arguments[0], os.path.getsize(arguments[0]) // 2)
            os.kill(os.getpid(), signal.SIGKILL)

sys.addaudithook(kill)
"""


def commands(project):
    """One job's command for each step, with its first output."""
    found = {}
    for line in project.snakemake("-n", "--printshellcmds", "--forceall").splitlines():
        if match := re.search(r"(\S+ -P -m factmask step (\w+) .*) > ", line):
            command = shlex.split(match[1])
            [outputs] = [part for part in command if part.startswith("--outputs=")]
            found[match[2]] = command, paths_of(json.loads(outputs.partition("=")[2]))[0]
    return found


def assert_recovers(project, finished):
    project.snakemake()
    table = (project.results / "table3.csv").read_text().splitlines()
    assert table[1] == (finished.results / "table3.csv").read_text().splitlines()[-1]
    assert not [*project.root.rglob(".partial-*"), *project.root.rglob(".scratch-*")]
    return project.logs()


def test_each_step_killed_in_mid_write(project, finished):
    project.configure(**SMALL)
    (project.root / "src" / "sitecustomize.py").write_text(KILLER)
    jobs = commands(project)
    assert {"fetch", "index_wiki", "annotate", "mask", "train", "predict", "score"} <= set(jobs)
    for step, (command, _) in reversed(jobs.items()):
        # A training dies while it writes its second checkpoint.
        environ = {**project.environ, "KILL_AT": "2" if step == "train" else "1"}
        killed = subprocess.run(command, cwd=project.root, env=environ | {"OMP_NUM_THREADS": "1"})
        assert killed.returncode == -signal.SIGKILL
    left = [path for _, path in jobs.values() if (project.root / path).exists()]
    output = assert_recovers(project, finished)
    assert left
    assert all(f"{path} is out of date: it has no provenance record" in output for path in left)
    assert "resuming after epoch 1" in output


def test_no_room_to_write(project, finished):
    project.configure(**SMALL)
    jobs = commands(project)
    for step in ("predict", "train", "mask"):
        failed = subprocess.run(
            jobs[step][0],
            cwd=project.root,
            env=project.environ,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
            capture_output=True,
            text=True,
        )
        assert "File too large" in failed.stderr and "Traceback" not in failed.stderr
    assert_recovers(project, finished)
