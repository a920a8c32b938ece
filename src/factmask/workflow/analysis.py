"""What the analyses and the report ask of the config: which runs they read and compare."""

from collections.abc import Iterable
from itertools import product
from typing import Any

from factmask.datasets.catalog import CATALOG, evaluation_sets
from factmask.errors import FactmaskError, suggest
from factmask.evaluation.design import Design, Variant
from factmask.evaluation.settings import PAPER_METHOD, PLAIN
from factmask.masking import registry as masks
from factmask.reporting.paper import published
from factmask.settings import StrictSettings
from factmask.workflow.experiment import Experiment
from factmask.workflow.reproduction import table3_sources

# The one table of scores is stored in parts, so that no target needs more runs than it shows.
SCORES = "results/{part}/{method}/{mask}.parquet"
_MAIN, _FURTHER = "scores", "further_scores"


class Analysis:
    def __init__(self, experiment: Experiment) -> None:
        self._experiment = experiment
        self._config = config = experiment.config
        self._check()
        sets, rows = experiment.evaluation_sets, config.analysis.transfer
        further = config.analysis.also_evaluate_on
        if further is None:
            further = [
                s for name in config.evaluate_on if name in CATALOG for s in CATALOG[name].harder
            ]
        further = [
            name
            for name in dict.fromkeys(further)
            if name in sets and name not in config.evaluate_on
        ]
        self.design = Design(
            masks=list(dict.fromkeys([PLAIN, *config.masks])),
            under_every_mask=list(
                dict.fromkeys([PAPER_METHOD, *(m for m in config.compare if "/" not in m)])
            ),
            rows=rows,
            baselines=[row.method for row in rows if config.method(row.method).needs.is_baseline],
            pretrained=[name for name in config.methods if config.method(name).is_pretrained],
            train_on=config.train_on,
            evaluate_on=config.evaluate_on,
            further=further,
            homes={name: sets[name][0] for name in (*config.evaluate_on, *further)},
            confidence=config.analysis.statistics.confidence,
        )
        self.targets = {name: sets[name] for name in config.evaluate_on}
        self.datasets = list(
            dict.fromkeys([*config.train_on, *(s[0] for s in self.targets.values())])
        )
        self.has_paper = published.is_covered(config.train_on, config.evaluate_on)

    def default_targets(self) -> list[str]:
        """Table 3 of the paper's domains, and a matrix of any others."""
        matrix = ["results/metrics.csv", "results/matrix.csv"]
        if not self.has_paper:
            return matrix
        return ["results/table3.csv", *matrix * (set(self.datasets) > set(published.DOMAINS))]

    def runs(self, part: str, method: str, mask: str) -> list[dict[str, Any]]:
        """What one part of the scores holds."""
        targets = self.design.evaluate_on if part == _MAIN else self.design.further
        return [
            {"method": method, "mask": mask, "train": train, "eval": target, "seed": seed}
            for train, target, seed in product(self._config.train_on, targets, self._config.seeds)
        ]

    def compared_scores(self) -> list[str]:
        return self._scores(self._config.compared, further=False)

    def transfer_scores(self, *, further: bool = False) -> list[str]:
        return self._scores(((row.method, row.mask) for row in self.design.rows), further)

    def all_scores(self) -> list[str]:
        return self._scores(self.design.variants(), further=True)

    def table3_scores(self) -> list[str]:
        sources = self.for_paper(list(table3_sources(self._config).values()))
        if missing := {source.eval for source in sources} - set(self.targets):
            raise FactmaskError(f"The config is wrong: table3 needs {min(missing)} in evaluate_on.")
        return self._scores(product([s.method for s in sources], self._config.masks), False)

    def for_paper(self, files: list[Any]) -> list[Any]:
        if not self.has_paper:
            raise FactmaskError(
                f"Table 3 needs {' and '.join(published.DOMAINS)} in train_on and evaluate_on. "
                "Add them, or ask for results/matrix.csv."
            )
        return files

    def transfer_directions(self) -> list[tuple[str, str]]:
        """Table 3's columns come first, where the run has them."""
        return list(dict.fromkeys(published.DIRECTIONS * self.has_paper + self.design.directions()))

    def figure1_domain(self) -> str:
        return published.FIGURE1_DOMAIN if self.has_paper else self._config.train_on[-1]

    def versions(self) -> list[tuple[str, str]]:
        """Each training data set under each mask, first without one."""
        return list(product(self._config.train_on, self.design.masks))

    def model_files(
        self, pattern: str, seeds: list[int], masks: list[str] | None = None
    ) -> list[str]:
        """A file of the paper's model, by training domain, mask and seed."""
        cells = product(self._config.train_on, masks or self.design.masks, seeds)
        return [pattern.format(method=PAPER_METHOD, train=t, mask=m, seed=s) for t, m, s in cells]

    def explained(self) -> list[tuple[str, str, str]]:
        """Each evaluation set, with its split, under each mask."""
        return [
            (name, self.targets[name][1], m) for name, m in product(self.targets, self.design.masks)
        ]

    def explained_files(self) -> list[str]:
        masked = self._experiment.masked_file
        return [
            masked(PAPER_METHOD, self.targets[name][0], mask) for name, _, mask in self.explained()
        ]

    def mask_recipes(self) -> list[tuple[str, str, StrictSettings]]:
        """Each mask's name, source and settings."""
        return [
            (mask, self._config.mask_source(mask), self._config.settings_of_mask(mask))
            for mask in self.design.masks
        ]

    def uses_supersenses(self) -> bool:
        return any(masks.uses_supersenses(source) for _, source, _ in self.mask_recipes())

    def table2_plugins(self) -> list[str]:
        modules = (
            module for mask in self.design.masks for module in self._experiment.mask_plugins(mask)
        )
        return [*self._experiment.annotator_plugins(), self._config.supersenses.module, *modules]

    def _scores(self, variants: Iterable[Variant], further: bool) -> list[str]:
        parts = [_MAIN, *[_FURTHER] * bool(further and self.design.further)]
        wanted = product(parts, dict.fromkeys(variants))
        return [
            SCORES.format(part=part, method=method, mask=mask) for part, (method, mask) in wanted
        ]

    def _check(self) -> None:
        config, rows = self._config, self._config.analysis.transfer
        # A set whose files are absent is known, and skipped.
        sets = [*self._experiment.evaluation_sets, *evaluation_sets()]
        for key, names, known in (
            ("transfer", [row.method for row in rows], list(config.methods)),
            ("transfer", [row.mask for row in rows], [*masks.names(), *config.masks]),
            ("also_evaluate_on", config.analysis.also_evaluate_on or [], sets),
        ):
            for name in names:
                if name not in known:
                    raise _wrong(key, f"unknown name {name!r}. {suggest(name, set(known))}")
        for title in (titles := [row.title for row in rows]):
            if titles.count(title) > 1:
                raise _wrong("transfer", f"two rows are called {title!r}. Give one a `name`.")


def _wrong(key: str, problem: str) -> FactmaskError:
    return FactmaskError(f"The config is wrong: analysis.{key}: {problem}")
