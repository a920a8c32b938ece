"""Running one step, and recording what made its outputs."""

import inspect
import resource
import sys
import time
from importlib import import_module

from pydantic import validate_call

from factmask.environment import Environment
from factmask.files import digest_of, remove
from factmask.fingerprint import is_tracked
from factmask.progress import say
from factmask.workflow.provenance import (
    Files,
    Recipe,
    made_from,
    paths_of,
    record_path,
    write_records,
)


def run_job(recipe: Recipe, inputs: Files, outputs: Files, environment: Environment) -> None:
    """Call the step's `run` with files and settings as arguments.

    A step may also ask for `environment`, and for `scratch`: a folder that outlives a killed job
    and is handed back only to a job with the same recipe and inputs.
    """
    started = time.monotonic()
    job, loaded_before = made_from(recipe, inputs), set(sys.modules)
    run = import_module(f"factmask.steps.{recipe.step}").run
    written = paths_of(outputs)
    scratch_root = written[0].with_name(f".scratch-{written[0].name}")
    offers = {"environment": environment, "scratch": scratch_root / digest_of(job)[:16]}
    wanted = {name: offers[name] for name in offers.keys() & inspect.signature(run).parameters}
    for output in written:
        record_path(output).unlink(missing_ok=True)
    validate_call(run)(**inputs, **outputs, **recipe.settings, **wanted)
    usage = {
        "device": environment.device,
        "seconds": round(time.monotonic() - started, 1),
        "peak_memory_mb": _peak_memory_mb(),
    }
    write_records(written, job, usage)
    for module in filter(is_tracked, sys.modules.keys() - loaded_before):
        path = module.replace(".", "/")
        if job["code"].keys().isdisjoint([f"{path}.py", f"{path}/__init__.py"]):
            say(f"Warning: an edit to {module} will not rerun this job. Name it in `plugins`.")
    remove(scratch_root)


def _peak_memory_mb() -> int:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak >> (20 if sys.platform == "darwin" else 10)
