"""What the analyses and the report ask of the config: which runs they read and compare."""

from copy import copy
from itertools import product
from typing import Any

from factmask.datasets.catalog import evaluation_sets
from factmask.errors import FactmaskError, suggest
from factmask.evaluation.settings import PAPER_METHOD, PLAIN
from factmask.files import digest
from factmask.fingerprint import PACKAGE_DIR
from factmask.masking import registry as masks
from factmask.settings import StrictSettings
from factmask.workflow.experiment import Experiment

PAPER_DOMAINS = ["fnc", "fever"]

_HARDER_FEVER = ("fever_nearest", "fever_retrieved")
_PAGE_SUFFIXES = (".html", ".css", ".js")

Cell = dict[str, Any]
System = tuple[str, str, str]  # method, mask and training domain


class Analysis:
    def __init__(self, experiment: Experiment) -> None:
        self._experiment = experiment
        self._config = config = experiment.config
        self._rows = config.analysis.transfer
        self.masks = list(dict.fromkeys([PLAIN, *config.masks]))
        wanted = [*config.evaluate_on, *config.analysis.also_evaluate_on]
        self.targets = [t for t in dict.fromkeys(wanted) if t in experiment.evaluation_sets]
        self._check()

    def scored_cells(self, method: str) -> list[Cell]:
        """A method that only transfer.csv names runs with the masks of its rows alone."""
        listed = [row.mask for row in self._rows if row.method == method]
        if listed and method not in self._compared():
            return self._cells(method, masks=list(dict.fromkeys(listed)))
        return self._cells(method)

    def transfer_cells(self) -> list[Cell]:
        harder = [target for target in _HARDER_FEVER if target in self.targets]
        domains = {"train_on": PAPER_DOMAINS, "evaluate_on": [*PAPER_DOMAINS, *harder]}
        return [
            cell
            for method, mask in dict.fromkeys((row.method, row.mask) for row in self._rows)
            for cell in self._cells(method, masks=[mask], **domains)
        ]

    def assessed_cells(self, target: str) -> list[Cell]:
        return [
            cell
            for method, mask in self._variants()
            for cell in self._cells(method, masks=[mask], evaluate_on=[target])
        ]

    def comparisons(self, target: str) -> list[tuple[str, System, System]]:
        """Family, system and reference. Holm's correction is within a family."""
        extra = "" if target in self._config.evaluate_on else "_extra"
        home = self._experiment.evaluation_sets[target][0]
        found = []
        for (method, mask), train in product(self._variants(), self._config.train_on):
            system = (method, mask, train)
            if method in self._compared() and mask != PLAIN:
                found.append((f"{method}_masks{extra}", system, (method, PLAIN, train)))
            if method != PAPER_METHOD and (method, mask) in self._listed():
                found.append((f"methods{extra}", system, (PAPER_METHOD, PLAIN, train)))
            is_away = train != home and home in self._config.train_on
            if (method, mask) == (PAPER_METHOD, PLAIN) and is_away:
                found.append((f"domains{extra}", system, (method, mask, home)))
        return found

    def versions(self) -> list[tuple[str, str]]:
        """Each training data set under each mask, first without one."""
        return list(product(self._config.train_on, self.masks))

    def masked_files(self) -> list[str]:
        return [f"results/masked/{dataset}/{mask}.parquet" for dataset, mask in self.versions()]

    def model_files(self, pattern: str, *, all_seeds: bool) -> list[str]:
        """A file of the paper's model for each of `versions`, and each seed or the first."""
        seeds = self._config.seeds if all_seeds else self._config.seeds[:1]
        return [
            pattern.format(method=PAPER_METHOD, train=train, mask=mask, seed=seed)
            for (train, mask), seed in product(self.versions(), seeds)
        ]

    def mask_recipes(self) -> list[tuple[str, str, StrictSettings]]:
        """Each mask's name, source and settings."""
        return [
            (mask, self._config.mask_source(mask), self._config.settings_of_mask(mask))
            for mask in self.masks
        ]

    def uses_supersenses(self) -> bool:
        return any(masks.uses_supersenses(self._config.mask_source(mask)) for mask in self.masks)

    def table2_plugins(self) -> list[str]:
        modules = (module for mask in self.masks for module in self._experiment.mask_plugins(mask))
        return [*self._experiment.annotator_plugins(), self._config.supersenses.module, *modules]

    def page_pins(self) -> dict[str, str]:
        """The page's templates, which no fingerprint of Python code covers."""
        files = (PACKAGE_DIR / "reporting" / "page").iterdir()
        return {file.name: digest(file) for file in files if file.suffix in _PAGE_SUFFIXES}

    def _compared(self) -> list[str]:
        return list(dict.fromkeys([PAPER_METHOD, *self._config.compare]))

    def _listed(self) -> list[tuple[str, str]]:
        return [(row.method, row.mask) for row in self._rows]

    def _variants(self) -> list[tuple[str, str]]:
        """Each method and mask that is assessed."""
        return list(dict.fromkeys([*product(self._compared(), self.masks), *self._listed()]))

    def _cells(self, method: str, **changed: list[str]) -> list[Cell]:
        """The experiment's cells, as they would be with other lists in the config."""
        varied = copy(self._experiment)
        varied.config = self._config.model_copy(update=changed)
        return varied.cells(method)

    def _check(self) -> None:
        config, titles = self._config, [row.title for row in self._rows]
        sets = [
            *self._experiment.evaluation_sets,
            *evaluation_sets(),
        ]  # one whose files are absent is skipped
        for key, names, known in (
            ("transfer", [row.method for row in self._rows], list(config.methods)),
            ("transfer", [row.mask for row in self._rows], [*masks.names(), *config.masks]),
            ("also_evaluate_on", config.analysis.also_evaluate_on, sets),
        ):
            for name in names:
                if name not in known:
                    raise _wrong(key, f"unknown name {name!r}. {suggest(name, set(known))}")
        for title in titles:
            if titles.count(title) > 1:
                raise _wrong("transfer", f"two rows are called {title!r}. Give one a `name`.")


def files_of(pattern: str, cells: list[Cell]) -> list[str]:
    return [pattern.format(**cell) for cell in cells]


def _wrong(key: str, problem: str) -> FactmaskError:
    return FactmaskError(f"The config is wrong: analysis.{key}: {problem}")
