"""One progress display in the place of Snakemake's account of each job, which stays in its log."""

import logging
import time
from pathlib import Path
from typing import Any

from rich.console import Console, Group
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from factmask.progress import printable, say
from factmask.workflow.forecast import duration
from factmask.workflow.time_left import Planned, by_stage, seconds_left

_SECONDS_BETWEEN_LINES = 30
_LINES_PER_STAGE = 4  # besides its first
_LINES_OF_A_FAILURE = 25
_REASONS_SHOWN = 3
_EVENTS_BEFORE_THE_START = ("resources_info", "run_info", "workflow_started")
_CHATTER = ("Using shell", "Conda environments", "Group jobs", "host: ")
_ECHOES_OF_A_FAILURE = (
    "RuleException",
    "Exiting because",
    "Removing output",
    "WorkflowError:\nAt least",
)
_INTERRUPTIONS = ("Terminating processes",)
_STOPPING = (*_INTERRUPTIONS, "Will exit after")


class Display(logging.Filter):
    """A filter on Snakemake's terminal output, which learns from the records that it drops."""

    def __init__(self) -> None:
        super().__init__()
        self._jobs: dict[object, Planned] = {}
        self._said: dict[str, tuple[int, float]] = {}  # by stage: the part that was told, and when
        self._at_once, self._reasons = 1, 0
        self._is_interrupted = False
        self._live = Live(
            console=Console(stderr=True), get_renderable=self._picture, refresh_per_second=2
        )
        self._is_terminal = self._live.console.is_interactive

    def start(self, jobs: dict[object, Planned], at_once: int) -> None:
        if self._reasons > _REASONS_SHOWN:
            say(f"{self._reasons - _REASONS_SHOWN:,} more are out of date; --dry-run lists them.")
        self._jobs, self._at_once = jobs, at_once
        if self._is_terminal:
            self._live.start()

    def stop(self) -> None:
        self._live.stop()

    def filter(self, record: logging.LogRecord) -> bool:
        event, fields, message = str(getattr(record, "event", "")), vars(record), str(record.msg)
        job = self._jobs.get(fields.get("jobid", fields.get("job_id")))
        if job and event == "job_info":
            job.started = time.monotonic()
            self._tell(job.stage)
        elif job and event == "job_finished":
            job.seconds = time.monotonic() - (job.started or time.monotonic())
            self._tell(job.stage)
        elif event in ("job_error", "group_error") and not self._is_interrupted:
            self._blame(fields.get("job_error_info", [fields]), fields.get("aux_logs", []))
        self._is_interrupted |= message.startswith(_INTERRUPTIONS)
        if event == "stale":
            self._reasons += 1
            return self._reasons <= _REASONS_SHOWN
        if not self._jobs:
            return event not in _EVENTS_BEFORE_THE_START and not message.startswith(_CHATTER)
        is_told = event in ("job_error", "group_error") or message.startswith(_ECHOES_OF_A_FAILURE)
        if is_told or not (record.levelno >= logging.WARNING or message.startswith(_STOPPING)):
            return False
        if self._live.is_started:  # the handler would write across the display
            say(message)
        return not self._live.is_started

    def _blame(self, errors: list[dict[str, Any]], scheduler_logs: list[str]) -> None:
        """A group fails as a whole, and Snakemake repeats each error at the end."""
        jobs = [(self._jobs.get(error["jobid"]), error.get("rule_msg")) for error in errors]
        running = [(job, reason) for job, reason in jobs if job and job.is_running]
        explained = [(job, reason) for job, reason in running if _has_error(job.log)]
        for job, reason in explained or running[:1]:
            what = f"job {job.rule}" if explained or len(errors) == 1 else f"group of {job.rule}"
            say(f"\nThe {what} failed. Its log is {Path(job.log).resolve()}")
            lines = [*_last_lines(job.log, _LINES_OF_A_FAILURE), *(reason or "").splitlines()]
            lines += (
                []
                if explained
                else ["It ended without an error. Its memory or time may have run out."]
            )
            lines += [f"The scheduler's log is {log}" for log in scheduler_logs]
            say("\n".join(f"  {line}" for line in lines))
        for job, _ in running:
            job.started = None

    def _tell(self, stage: str) -> None:
        """Without a terminal: a stage's start and end, and a few slow steps between them."""
        done, total = by_stage(list(self._jobs.values()))[stage]
        part, now = _LINES_PER_STAGE * done // total, time.monotonic()
        told, when = self._said.get(stage, (-1, -_SECONDS_BETWEEN_LINES))
        is_due = told < 0 or done == total or now - when >= _SECONDS_BETWEEN_LINES
        if not self._is_terminal and part > told and is_due:
            self._said[stage] = part, now
            say(f"{stage}: {done:,} of {total:,} jobs done. {self._whole()}")

    def _whole(self) -> str:
        jobs = list(self._jobs.values())
        done = sum(job.seconds is not None for job in jobs)
        at_once = max(self._at_once, sum(job.is_running for job in jobs))
        left = f", about {duration(seconds_left(jobs, at_once))} left" * (done < len(jobs))
        return f"In all {done:,} of {len(jobs):,}{left}."

    def _picture(self) -> Group:
        jobs, table = list(self._jobs.values()), Table.grid(padding=(0, 2))
        for stage, (done, total) in by_stage(jobs).items():
            table.add_row(stage, ProgressBar(total, done, width=30), f"{done:,}/{total:,}")
        running = [job.log for job in jobs if job.is_running][:4]
        news = (
            Text(": ".join([log, *_last_lines(log, 1)]), "dim", no_wrap=True) for log in running
        )
        return Group(table, Text(self._whole()), *news)


def _has_error(log: str) -> bool:
    return any(line.startswith(("factmask: ", "Traceback")) for line in _last_lines(log, 1000))


def _last_lines(log: str, count: int) -> list[str]:
    text = Path(log).read_text("utf-8", "replace") if Path(log).is_file() else ""
    return [printable(line.expandtabs(4)) for line in text.splitlines()[-count:]]
