#!/usr/bin/env python3
"""Submits one of Snakemake's job scripts to PBS. qsub prints the job's id."""

import json
import os
import re
import sys
from pathlib import Path

script = sys.argv[-1]
job = json.loads(re.search(r"^# properties = (.*)", Path(script).read_text(), re.MULTILINE)[1])
resources = job["resources"]

node = f"select=1:ncpus={job['threads']}:mem={resources['mem_mb']}mb"
if resources.get("gpu"):
    node += f":ngpus={resources['gpu']}"
hours, minutes = divmod(resources["runtime"], 60)
logs = Path("logs/cluster").resolve()
logs.mkdir(parents=True, exist_ok=True)

# Add your site's queue and account here, such as "-q", "batch", "-A", "my_account".
options = ["-V", "-j", "oe", "-o", f"{logs}/", "-N", job.get("rule") or job["groupid"]]
os.execvp("qsub", ["qsub", *options, "-l", node, "-l", f"walltime={hours}:{minutes:02}:00", script])
