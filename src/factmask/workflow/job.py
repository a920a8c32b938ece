"""Running one step, and recording what made its outputs."""

import inspect
import resource
import sys
import time
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path

from pydantic import validate_call

from factmask.environment import Environment
from factmask.files import digest_of, remove
from factmask.workflow.provenance import Recipe, digests, record_path, write_records

Files = Mapping[str, str | list[str]]


def run_job(recipe: Recipe, inputs: Files, outputs: Files, environment: Environment) -> None:
    """Call the step's `run` with files and settings as arguments.

    A step may also ask for `environment`, and for `scratch`: a folder that outlives a killed job
    and is handed back only to a job with the same recipe and inputs.
    """
    started = time.monotonic()
    made_from = {**recipe.describe(), "inputs": digests(_paths(inputs))}
    run = import_module(f"factmask.steps.{recipe.step}").run
    written = _paths(outputs)
    scratch_root = written[0].with_name(f".scratch-{written[0].name}")
    offers = {"environment": environment, "scratch": scratch_root / digest_of(made_from)[:16]}
    wanted = {name: offers[name] for name in offers.keys() & inspect.signature(run).parameters}
    for output in written:
        record_path(output).unlink(missing_ok=True)
    validate_call(run)(**inputs, **outputs, **recipe.settings, **wanted)
    usage = {
        "device": environment.device,
        "seconds": round(time.monotonic() - started, 1),
        "peak_memory_mb": _peak_memory_mb(),
    }
    write_records(written, made_from, usage)
    remove(scratch_root)


def _peak_memory_mb() -> int:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak >> (20 if sys.platform == "darwin" else 10)


def _paths(files: Files) -> list[Path]:
    groups = ([group] if isinstance(group, str) else group for group in files.values())
    return [Path(path) for group in groups for path in group]
