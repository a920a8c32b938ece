"""An experiment's design: which systems are scored where, and which are compared with which."""

from itertools import product
from typing import NamedTuple

from factmask.evaluation.settings import PAPER_METHOD, PLAIN, TransferRow
from factmask.settings import StrictSettings

Variant = tuple[str, str]  # a method and a mask
REFERENCE = (PAPER_METHOD, PLAIN)


class System(NamedTuple):
    """What the runs of several seeds have in common."""

    method: str
    mask: str
    train: str


class Comparison(NamedTuple):
    family: str  # Holm's correction is within a family
    system: System
    reference: System
    target: str


class Design(StrictSettings):
    masks: list[str]  # with PLAIN
    under_every_mask: list[str]  # methods, the paper's first
    rows: list[TransferRow]
    baselines: list[str]  # methods
    pretrained: list[str]  # methods that are not trained here
    train_on: list[str]
    evaluate_on: list[str]
    further: list[str]  # evaluation sets for the analyses alone
    homes: dict[str, str]  # the data set of each evaluation set
    confidence: float

    def variants(self) -> list[Variant]:
        return list(dict.fromkeys([*product(self.under_every_mask, self.masks), *self._listed()]))

    def directions(self, targets: list[str] | None = None) -> list[tuple[str, str]]:
        """Training domain and target. A target's own domain comes first, as in Table 3."""
        return [
            (train, target)
            for target in (self.evaluate_on if targets is None else targets)
            for train in sorted(self.train_on, key=self.homes[target].__ne__)
        ]

    def comparisons(self) -> list[Comparison]:
        found = []
        for target in (*self.evaluate_on, *self.further):
            extra, home = "_extra" * (target in self.further), self.homes[target]
            for (method, mask), train in product(self.variants(), self.train_on):
                against = {}
                if method in self.under_every_mask and mask != PLAIN:
                    against[f"{method}_masks"] = System(method, PLAIN, train)
                if method != PAPER_METHOD and (method, mask) in self._listed():
                    against["methods"] = System(*REFERENCE, train)
                if (method, mask) == REFERENCE and train != home and home in self.train_on:
                    against["domains"] = System(*REFERENCE, home)
                system = System(method, mask, train)
                found += [Comparison(k + extra, system, v, target) for k, v in against.items()]
        return found

    def _listed(self) -> list[Variant]:
        return [(row.method, row.mask) for row in self.rows]
