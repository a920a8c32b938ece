"""How far a run has come. Guesses of its jobs' times are corrected by those that have finished."""

import time
from collections import Counter
from dataclasses import dataclass

_STAGES = {
    "Downloading": ("fetch",),
    "Reading": ("read_", "index_wiki", "retrieve", "tidy"),
    "Annotating": ("annotate", "train_tagger", "tag_supersenses"),
    "Masking": ("mask",),
    "Training": ("train", "measure_ready", "encode_for_ready", "fit_ready"),
    "Scoring": ("predict", "score", "draw_questions", "ask_verifier", "time_verifiers"),
    "Reporting": ("",),
}


@dataclass
class Planned:
    rule: str
    kind: tuple[str, ...]  # jobs of one kind take about equally long
    guess: float  # seconds
    log: str
    started: float | None = None
    seconds: float | None = None  # once it is done

    @property
    def stage(self) -> str:
        return next(stage for stage, rules in _STAGES.items() if self.rule.startswith(rules))

    @property
    def is_running(self) -> bool:
        return self.started is not None and self.seconds is None


def by_stage(jobs: list[Planned]) -> dict[str, tuple[int, int]]:
    """The jobs that are done, and all jobs."""
    total = Counter(job.stage for job in jobs)
    done = Counter(job.stage for job in jobs if job.seconds is not None)
    return {stage: (done[stage], total[stage]) for stage in _STAGES if total[stage]}


def seconds_left(jobs: list[Planned], at_once: int) -> float:
    """A guess is scaled as those of its kind turned out, or else as those of its rule."""
    taken: Counter[object] = Counter()
    guessed: Counter[object] = Counter()
    for job in jobs:
        for key in (job.kind, job.rule) if job.seconds is not None else ():
            taken.update({key: job.seconds})
            guessed.update({key: job.guess})
    left, now = [0.0], time.monotonic()
    for job in (job for job in jobs if job.seconds is None):
        scale = next((taken[k] / guessed[k] for k in (job.kind, job.rule) if guessed[k]), 1)
        left.append(max(job.guess * scale - (now - (job.started or now)), 1))
    return max(sum(left) / at_once, *left)
