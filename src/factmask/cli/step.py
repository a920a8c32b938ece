"""Run one step of the workflow by hand.

`snakemake --dry-run --printshellcmds` prints the command of each job.
"""

import json
import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from factmask.cli import options

_OPTIONS = {
    "inputs": "the files to read, by name",
    "outputs": "the files to write, by name",
    "settings": "the step's other arguments",
    "plugins": "modules that the step loads by name, for its provenance",
    "pins": "outside facts that the outputs depend on, for their provenance",
    "environment": "data_dir, cache_dir and device",
}


def add_arguments(parser: ArgumentParser) -> None:
    steps = sorted(file.stem for file in (Path(__file__).parents[1] / "steps").glob("[a-z]*.py"))
    parser.add_argument("step", choices=steps)
    for name, text in _OPTIONS.items():
        parser.add_argument(
            f"--{name}",
            type=json.loads,
            default={},
            required=name == "outputs",
            metavar="JSON",
            help=text,
        )


def execute(arguments: Namespace) -> None:
    from factmask.workflow.job_server import hand_over

    hand_over()
    # Snakemake hands a rule's threads to the numeric libraries, but not to Polars.
    if threads := os.environ.get("OMP_NUM_THREADS"):
        os.environ.setdefault("POLARS_MAX_THREADS", threads)
    # torch compiles a kernel for each shape of batch, and by default remembers too few of them.
    for cache in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
        os.environ.setdefault(cache, "8192")
    options.collect_garbage_rarely()

    from factmask.environment import Environment
    from factmask.workflow.job import run_job
    from factmask.workflow.provenance import Recipe

    recipe = Recipe(arguments.step, arguments.settings, tuple(arguments.plugins), arguments.pins)
    run_job(recipe, arguments.inputs, arguments.outputs, Environment(**arguments.environment))
