"""The link between Snakemake's rules and our steps."""

import json
import shlex
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from factmask.progress import say
from factmask.workflow.analysis import Analysis
from factmask.workflow.config_files import check_file
from factmask.workflow.experiment import Experiment
from factmask.workflow.forecast import forecast
from factmask.workflow.planning import Planner, Step, plain_errors
from factmask.workflow.provenance import Recipe
from factmask.workflow.resources import machine_memory

_LAUNCHER = Path(__file__).with_name("launcher.py")


def load_experiment(workflow: Any) -> tuple[Experiment, Analysis]:
    with plain_errors():
        for file in workflow.configfiles:
            check_file(Path(file))
        experiment = Experiment(workflow.config)
        return experiment, Analysis(experiment)


class Steps:
    """Makes the command of each rule, and reruns the jobs whose provenance is out of date."""

    def __init__(self, workflow: Any, experiment: Experiment) -> None:
        self._workflow, self._experiment = workflow, experiment
        self._steps: dict[object, Step] = {}
        is_local = workflow.local_exec and not workflow.dryrun
        if is_local and "mem_mb" not in workflow.global_resources:
            workflow.register_resource("mem_mb", machine_memory())
        # One download at a time, so that an offline run stops with one message.
        if "downloads" not in workflow.global_resources:
            workflow.register_resource("downloads", 1)
        methods = workflow.deployment_settings.deployment_method
        in_conda = any(method.name == "CONDA" for method in methods)
        self._program = (
            ["python", "-P", str(_LAUNCHER)]
            if in_conda
            else [sys.executable, "-P", "-m", "factmask"]
        )

    def __call__(
        self, step: str, *, plugins: Any = (), pins: Any = None, check: Any = None, **settings: Any
    ) -> Callable[..., str]:
        """A rule's `params.command`. Each argument is a value, or a function of the wildcards.

        `check` is such a function. It is called while the run is planned, if the job is due.
        """

        def recipe(wildcards: Any) -> Recipe:
            def resolve(value: Any) -> Any:
                return to_jsonable_python(value(wildcards) if callable(value) else value)

            values = {name: resolve(value) for name, value in settings.items()}
            return Recipe(step, values, tuple(resolve(plugins)), resolve(pins) or {})

        def command(wildcards: Any, input: Any, output: Any) -> str:
            job = recipe(wildcards)
            options = {
                "inputs": dict(input.items()),
                "outputs": dict(output.items()),
                "settings": job.settings,
                "plugins": job.plugins,
                "pins": job.pins,
                "environment": self._experiment.environment.model_dump(mode="json"),
            }
            flags = (f"--{name}={json.dumps(value)}" for name, value in options.items() if value)
            return shlex.join([*self._program, "step", step, *flags])

        self._steps[command] = Step(recipe, check)
        return command

    def rerun_what_is_stale(self) -> None:
        """Call once, after the last rule."""
        planner = Planner(self._workflow)
        for rule in self._workflow.rules:
            if step := self._steps.get(rule.params.get("command")):
                planner.watch(rule, step)

    def announce(self) -> None:
        """Call on start: says what will be downloaded."""
        jobs = [(job.rule.name, job.wildcards_dict) for job in self._workflow.dag.needrun_jobs()]
        cores = self._workflow.cores if self._workflow.local_exec else 8
        if text := forecast(self._experiment, jobs, cores):
            say(f"\n{text}\n")

    def spare_the_scheduler(self) -> None:
        """Call on start. A local run needs no limit on jobs per second, and it is costly.

        With one, each finished job leaves a timer that wakes the scheduler every second for good.
        """
        if self._workflow.local_exec:
            self._workflow.scheduler.job_rate_limiter = None

    def show(self, text: str) -> None:
        """Print a text file, if it is an output of this run's jobs."""
        if any(text in job.output for job in self._workflow.dag.jobs) and Path(text).exists():
            print(f"\n{Path(text).read_text(encoding='utf-8')}", flush=True)
