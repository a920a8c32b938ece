"""One progress display in the place of Snakemake's account of each job, which stays in its log."""

import logging
import time
from collections.abc import Iterator
from pathlib import Path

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


class Display(logging.Filter):
    """A filter on Snakemake's terminal output, which learns from the records that it drops."""

    def __init__(self) -> None:
        super().__init__()
        self._jobs: dict[object, Planned] = {}
        self._said: dict[str, tuple[int, float]] = {}  # by stage: the part that was told, and when
        self._at_once, self._reasons = 1, 0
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
        elif job and event == "job_error" and job.is_running:
            job.started = None  # Snakemake repeats each error at the end
            say("\n".join(_failure(job, fields.get("rule_msg"))))
        if event == "stale":
            self._reasons += 1
            return self._reasons <= _REASONS_SHOWN
        if not self._jobs:
            return event not in _EVENTS_BEFORE_THE_START and not message.startswith(_CHATTER)
        is_told = event in ("job_error", "group_error") or message.startswith(_ECHOES_OF_A_FAILURE)
        if record.levelno < logging.WARNING or is_told:
            return False
        if self._live.is_started:  # the handler would write across the display
            say(message)
        return not self._live.is_started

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


def _failure(job: Planned, reason: str | None) -> Iterator[str]:
    """`reason` is a scheduler's, such as a time limit."""
    yield f"\nThe job {job.rule} failed. Its log is {Path(job.log).resolve()}"
    lines = [*_last_lines(job.log, _LINES_OF_A_FAILURE), *(reason or "").splitlines()]
    yield from (
        f"  {line}" for line in lines or ["It left no message, so it may have run out of memory."]
    )


def _last_lines(log: str, count: int) -> list[str]:
    text = Path(log).read_text("utf-8", "replace") if Path(log).is_file() else ""
    return [printable(line.expandtabs(4)) for line in text.splitlines()[-count:]]
