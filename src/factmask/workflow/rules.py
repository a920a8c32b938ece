"""The link between Snakemake's rules and our steps. No other module knows Snakemake's objects."""

import json
import shlex
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from factmask.environment import Environment
from factmask.errors import FactmaskError
from factmask.progress import say
from factmask.workflow.provenance import Auditor, Recipe

_LAUNCHER = Path(__file__).with_name("launcher.py")


@contextmanager
def plain_errors() -> Iterator[None]:
    """Stop Snakemake with our message alone."""
    try:
        yield
    except FactmaskError as error:
        raise SystemExit(f"factmask: {error}") from None


class Steps:
    """Makes the command of each rule, and reruns the jobs whose provenance is out of date."""

    def __init__(self, workflow: Any, environment: Environment) -> None:
        self._workflow = workflow
        self._environment = environment
        self._auditor = Auditor()
        self._recipes: dict[object, Callable[[Any], Recipe]] = {}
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
        self, step: str, *, plugins: Any = (), pins: Any = None, **settings: Any
    ) -> Callable[..., str]:
        """A rule's `params.command`. Each argument is a value, or a function of the wildcards."""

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
                "environment": self._environment.model_dump(mode="json"),
            }
            flags = (f"--{name}={json.dumps(value)}" for name, value in options.items() if value)
            return shlex.join([*self._program, "step", step, *flags])

        self._recipes[command] = recipe
        return command

    def rerun_what_is_stale(self) -> None:
        """Call once, after the last rule."""
        for rule in self._workflow.rules:
            if recipe := self._recipes.get(rule.params.get("command")):
                rule.set_input(self._audit(rule, recipe))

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

    def _audit(self, rule: Any, recipe: Callable[[Any], Recipe]) -> Callable[[Any], Sequence[str]]:
        """An input function that adds no input: Snakemake calls it for each job that it plans."""
        audited = set()

        def audit(wildcards: Any) -> Sequence[str]:
            values, dag = dict(wildcards.items()), self._workflow.dag
            job = tuple(values.items())
            if dag is not None and self._workflow.is_main_process and job not in audited:
                audited.add(job)  # also because `expand_input` calls this function again
                inputs, outputs = rule.expand_input(values)[0], rule.expand_output(values)[0]
                with plain_errors():
                    reason = self._auditor.why_stale(
                        recipe(wildcards), list(map(Path, inputs)), list(map(Path, outputs))
                    )
                if reason:
                    say(f"{outputs[0]} is out of date: {reason}.")
                    dag.forcefiles.update(outputs)
            return []

        return audit
