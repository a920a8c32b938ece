"""The runs behind each step of the ladder. A step reuses all that it leaves unchanged."""

from collections.abc import Callable
from itertools import pairwise, product
from typing import Any

from factmask.evaluation.settings import PLAIN, Table3Column
from factmask.reporting.paper.columns import BOUND, Source
from factmask.reporting.paper.published import COLUMNS
from factmask.workflow.config import Config
from factmask.workflow.ladder import AT, STEPS

FIRST, *_, LAST = STEPS
ROWS = [*STEPS, BOUND]


def table3_sources(config: Config, step: str = FIRST) -> dict[str, Source]:
    """By column of Table 3."""
    sources = {}
    for name, (train, target) in COLUMNS.items():
        column = _config_at(config, step).table3.get(name, Table3Column())
        method = _earliest(config, column.method, step, _method)
        train, target = (_earliest(config, dataset, step, _dataset) for dataset in (train, target))
        sources[name] = Source(method, train, target + "_dev" * (column.scored_on == "dev"))
    return sources


def ladder_sources(config: Config) -> dict[str, dict[str, Source]]:
    return {row: table3_sources(config, LAST if row == BOUND else row) for row in ROWS}


def ladder_runs(config: Config, row: str) -> list[dict[str, Any]]:
    """The ends have every seed, and the steps between them the first."""
    seeds = config.seeds if row in (FIRST, LAST, BOUND) else config.seeds[:1]
    masks = dict.fromkeys([PLAIN, *config.reproduction.masks])
    return [
        source._asdict() | {"mask": mask, "seed": seed}
        for mask, source, seed in product(masks, ladder_sources(config)[row].values(), seeds)
    ]


def earlier_dataset(config: Config, dataset: str) -> str | None:
    """For one of a step's own data sets, what stands in its place at the step before."""
    own, base = config.at(dataset)
    if own is config:
        return None
    before = {step: earlier for earlier, step in pairwise(STEPS)}.get(dataset.rpartition(AT)[2])
    return before and _earliest(config, base, before, _dataset)


def _earliest(
    config: Config, name: str, step: str, meaning: Callable[[Config, str], object]
) -> str:
    """What a method or a data set is called at the first step where it is as at this one."""
    wanted = meaning(_config_at(config, step), name)
    first = next(s for s in STEPS if meaning(_config_at(config, s), name) == wanted)
    return name if first == FIRST else f"{name}{AT}{first}"


def _config_at(config: Config, step: str) -> Config:
    return config if step == FIRST else config.ladder[step]


def _method(config: Config, name: str) -> object:
    return name in config.methods and config.method(name)


def _dataset(config: Config, name: str) -> object:
    return config.dataset_settings(name), config.annotator.tidy
