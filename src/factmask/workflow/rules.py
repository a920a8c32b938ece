"""The link between Snakemake's rules and our steps."""

import atexit
import json
import shlex
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python
from snakemake.logging import logger

from factmask.progress import say
from factmask.workflow import job_server
from factmask.workflow.analysis import Analysis
from factmask.workflow.config_files import check_file
from factmask.workflow.display import Display
from factmask.workflow.experiment import Experiment
from factmask.workflow.forecast import forecast, minutes_of
from factmask.workflow.planning import Planner, Step, plain_errors
from factmask.workflow.provenance import Recipe
from factmask.workflow.resources import machine_memory
from factmask.workflow.time_left import Planned

_LAUNCHER = Path(__file__).with_name("launcher.py")
_JOBS_FOR_A_SERVER = 8  # fewer would not repay its imports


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
        self._display = _attach_display(workflow)
        methods = workflow.deployment_settings.deployment_method
        in_conda = any(method.name == "CONDA" for method in methods)
        self._may_fork = sys.platform == "linux" and not in_conda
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

    def is_made_or_wanted(self, *files: str) -> bool:
        """Call from an input function: the targets are not known before."""
        targets = getattr(self._workflow.dag_settings, "targets", ())
        return any(file in targets or Path(file).exists() for file in files)

    def announce(self) -> None:
        """Call on start: says what will be downloaded, and starts the job server and display."""
        dag, is_local = self._workflow.dag, self._workflow.local_exec
        jobs = {job: (job.rule.name, job.wildcards_dict) for job in dag.needrun_jobs() if job.log}
        cores = self._workflow.cores if is_local else 8
        if text := forecast(self._experiment, list(jobs.values()), cores):
            say(f"\n{text}\n")
        if is_local and self._may_fork and len(jobs) >= _JOBS_FOR_A_SERVER:
            self._server = job_server.start()
        if self._display:
            planned = {dag.jobid(job): self._planned(*jobs[job], job.log[0]) for job in jobs}
            self._display.start(planned, cores if is_local else 1)

    def finish(self, *texts: str) -> None:
        """Call at the end. It prints those of the files that are outputs of this run's jobs."""
        if self._display:
            self._display.stop()
        made = {file for job in self._workflow.dag.jobs for file in job.output}
        found = (
            Path(text).read_text("utf-8") for text in texts if text in made and Path(text).exists()
        )
        # The matrix of the paper's domains is Table 3 under another heading.
        for text in {text.partition("\n")[2]: text for text in found}.values():
            print(f"\n{text}", flush=True)

    def spare_the_scheduler(self) -> None:
        """Call on start. A local run needs no limit on jobs per second, and it is costly.

        With one, each finished job leaves a timer that wakes the scheduler every second for good.
        """
        if self._workflow.local_exec:
            self._workflow.scheduler.job_rate_limiter = None

    def _planned(self, rule: str, values: dict[str, str], log: str) -> Planned:
        kind = (rule, *(values.get(key, "") for key in ("method", "train", "dataset", "source")))
        return Planned(rule, kind, 60 * minutes_of(self._experiment, rule, values), str(log))


def _attach_display(workflow: Any) -> Display | None:
    """Snakemake keeps its own output for a dry run, and for whoever asks for more or less."""
    asked = workflow.output_settings
    is_usual = not (
        workflow.dryrun or workflow.touch or asked.verbose or asked.printshellcmds or asked.quiet
    )
    for handler in logger.handlers if is_usual and workflow.is_main_process else ():
        if handler.name == "DefaultStreamHandler":
            handler.addFilter(display := Display())
            atexit.register(display.stop)  # it hides the cursor
            return display
    return None
