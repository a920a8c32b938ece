"""What factmask adds to Snakemake's planning: provenance decides what reruns, and no error hides.

This module and `rules` use parts of Snakemake that are not public, so its version is bounded.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from snakemake.io import Mtime
from snakemake.logging import logger

from factmask.errors import FactmaskError
from factmask.progress import say
from factmask.workflow.provenance import Auditor, Recipe


class Step(NamedTuple):
    """Each is a function of a job's wildcards."""

    recipe: Callable[[Any], Recipe]
    check: Callable[[Any], object] | None  # looks for faults in the input of a job that is due


@contextmanager
def plain_errors() -> Iterator[None]:
    """Stop Snakemake with our message alone."""
    try:
        yield
    except FactmaskError as error:
        raise SystemExit(f"factmask: {error}") from None


class Planner:
    def __init__(self, workflow: Any) -> None:
        self._workflow, self._auditor = workflow, Auditor()
        self._audited: set[tuple[str, ...]] = set()

    def watch(self, rule: Any, step: Step) -> None:
        """Audit each of the rule's jobs when Snakemake asks for its inputs."""
        expand_input = rule.expand_input

        def audited(wildcards: dict[str, str], **options: Any) -> Any:
            # Snakemake drops a job that it cannot plan, in silence, if an old output is there.
            try:
                expanded = expand_input(wildcards, **options)
                if self._workflow.dag is not None and self._workflow.is_main_process:
                    self._audit(step, wildcards, expanded[0], rule.expand_output(wildcards)[0])
            except (FactmaskError, OSError) as error:
                raise SystemExit(f"factmask: {error}") from None
            except Exception as error:
                job = " ".join([rule.name, *(f"{k}={v}" for k, v in wildcards.items())])
                raise SystemExit(f"factmask: cannot plan the job {job}: {error!r}") from None
            return expanded

        rule.expand_input = audited

    def _audit(self, step: Step, values: dict[str, str], inputs: Any, outputs: Any) -> None:
        if tuple(outputs) in self._audited:
            return
        self._audited.add(tuple(outputs))
        for file in (*inputs, *outputs):  # dates say nothing in a folder that was copied
            if Path(file).exists():
                self._workflow.iocache.mtime[file] = Mtime(1)
        wildcards, paths = _Wildcards(values), list(map(Path, outputs))
        job = step.recipe(wildcards), dict(inputs.items()), paths
        if self._workflow.touch and self._auditor.accept_code(*job):
            say(f"{outputs[0]} is accepted as the output of the edited code.")
        if reason := self._auditor.why_stale(*job):
            logger.info(f"{outputs[0]} is out of date: {reason}.", extra={"event": "stale"})
            self._workflow.dag.forcefiles.update(outputs)
        if step.check and (reason or not paths[0].exists()):
            step.check(wildcards)


class _Wildcards:
    def __init__(self, values: dict[str, str]) -> None:
        vars(self).update(values)
