"""What the rules ask of the config: which jobs there are, and what each depends on."""

from collections.abc import Mapping
from importlib.metadata import distributions
from itertools import product
from typing import Any

from factmask.annotation.annotator import backend_module
from factmask.datasets.catalog import evaluation_sets
from factmask.masking import registry as masks
from factmask.sources import manifest
from factmask.sources.receipts import expected_content
from factmask.workflow.config import Config

CELL = "{method}/{train}/{mask}/seed{seed}"


class Experiment:
    def __init__(self, values: Mapping[str, Any]) -> None:
        self.config = Config.load(values)
        self.environment = self.config.environment
        self.evaluation_sets = evaluation_sets()

    def source_name(self, source: str) -> str:
        """A receipt is named after its source, or after the config key that chooses one."""
        chosen = {"annotator": self.config.annotator.source, "vectors": self.config.vectors}
        return chosen.get(source, source)

    def source_pins(self, source: str) -> dict[str, str]:
        return {"content": expected_content(self.source_name(source), self.environment)}

    def source_names(self) -> list[str]:
        return ["annotator", "vectors", *manifest.MANIFEST]

    def annotator_plugins(self) -> list[str]:
        return [backend_module(self.config.annotator.backend)]

    def annotator_pins(self) -> dict[str, str]:
        backend = self.config.annotator.backend
        return {library.name: library.version for library in distributions(name=backend)}

    def shards(self, pattern: str, stage: str) -> list[str]:
        count = getattr(self.config.shards, stage)
        return [pattern.replace("{shard}", str(shard)) for shard in range(count)]

    def supersense_shards(self, pattern: str, dataset: str, mask: str) -> list[str]:
        """The shards, if the mask reads supersenses."""
        shards = self.shards(pattern.replace("{dataset}", dataset), "annotation")
        return shards if masks.uses_supersenses(mask) else []

    def cells(self, method: str) -> list[dict[str, Any]]:
        """Each combination that a method is scored on."""
        config = self.config
        return [
            {"method": method, "mask": mask, "train": train, "eval": target, "seed": seed}
            for mask, train, target, seed in product(
                config.masks, config.train_on, config.evaluate_on, config.seeds
            )
        ]

    def gpus(self) -> int:
        return int(self.config.device == "cuda")
