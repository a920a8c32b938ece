"""What the rules ask of the config: which jobs there are, and what each depends on."""

from collections.abc import Iterable, Mapping
from importlib.metadata import distributions
from itertools import islice
from pathlib import Path
from typing import Any

from factmask.annotation.annotator import backend_module
from factmask.datasets.catalog import CATALOG, SPLITS, Published, evaluation_sets
from factmask.evaluation.settings import PLAIN
from factmask.files import digest
from factmask.masking import registry as masks
from factmask.reporting.paper.published import DOMAINS
from factmask.sources import encoders, manifest
from factmask.sources.receipts import expected_content
from factmask.tables.table import reader_module
from factmask.workflow.config import Config
from factmask.workflow.ladder import AT, STEPS
from factmask.workflow.reproduction import earlier_dataset

CELL = "{method}/{train}/{mask}/seed{seed}"


class Experiment:
    def __init__(self, values: Mapping[str, Any]) -> None:
        self.config = Config.load(values)
        self.environment = self.config.environment
        self.evaluation_sets = evaluation_sets(self.config.splits)
        self._derived = {f"{name}{AT}{step}": name for name in DOMAINS for step in STEPS}
        self.evaluation_sets |= evaluation_sets({k: SPLITS[v] for k, v in self._derived.items()})

    def source_name(self, source: str) -> str:
        """A receipt is named after its source, or after the config key that chooses one."""
        chosen = {"annotator": self.config.annotator.source, "vectors": self.config.vectors}
        return chosen.get(source, source)

    def source_pins(self, source: str) -> dict[str, str]:
        return {"content": expected_content(self.source_name(source), self.environment)}

    def source_names(self) -> list[str]:
        return ["annotator", "vectors", *manifest.MANIFEST]

    def base(self, dataset: str) -> str:
        """Its name without a step of the ladder."""
        return self._derived.get(dataset, dataset)

    def entry(self, dataset: str) -> Published:
        return CATALOG[self.base(dataset)]

    def published_datasets(self, *, retrieves: bool) -> str:
        """A pattern for those that this run can read."""
        names = [*(self.config.splits.keys() - self.config.datasets.keys()), *self._derived]
        return _one_of(name for name in names if self.entry(name).retrieves == retrieves)

    def own_datasets(self) -> str:
        return _one_of(self.config.datasets)

    def own_files(self, dataset: str) -> dict[str, str]:
        """They are settings and not inputs, since Snakemake would read {a} and <b> in a name."""
        return {part: str(file) for part, file in self.config.datasets[dataset].files.items()}

    def own_pins(self, dataset: str) -> dict[str, str]:
        return {k: digest(file) for k, file in self.config.datasets[dataset].all_files.items()}

    def own_readers(self, dataset: str) -> list[str]:
        return self.readers(*map(str, self.config.datasets[dataset].all_files.values()))

    def readers(self, *files: str) -> list[str]:
        return sorted(set(map(reader_module, files)))

    def mask_plugins(self, mask: str) -> list[str]:
        return [masks.module_name(self.config.mask_source(mask))]

    def annotator_plugins(self) -> list[str]:
        return [backend_module(self.config.annotator.backend)]

    def annotator_pins(self) -> dict[str, str]:
        """The version of the back end's library that Python would import, and Stanza's stages."""
        backend = self.config.annotator.backend
        pins = {each.name: each.version for each in islice(distributions(name=backend), 1)}
        return pins | ({"processors": manifest.STANZA_PROCESSORS} if backend == "stanza" else {})

    def to_annotate(self, name: str, dataset: str) -> str:
        """A data set's `pairs` or `texts`, as annotation and masks read them."""
        stage = "tidied" if self.config.at(dataset)[0].annotator.tidy else "datasets"
        return f"results/{stage}/{dataset}/{name}.parquet"

    def shards(self, pattern: str, stage: str) -> list[str]:
        count = getattr(self.config.shards, stage)
        return [pattern.replace("{shard}", str(shard)) for shard in range(count)]

    def to_take_over(self, pattern: str, dataset: str) -> dict[str, list[str]]:
        """A step of the ladder annotates only the texts that the step before it lacks."""
        if not (earlier := earlier_dataset(self.config, dataset)):
            return {}
        return {
            "both_texts": [self.to_annotate("texts", name) for name in (dataset, earlier)],
            "earlier": self.shards(pattern.replace("{dataset}", earlier), "annotation"),
        }

    def supersense_shards(self, pattern: str, dataset: str, mask: str) -> list[str]:
        """The shards, if the mask reads supersenses."""
        shards = self.shards(pattern.replace("{dataset}", dataset), "annotation")
        return shards if masks.uses_supersenses(self.config.mask_source(mask)) else []

    def masked_file(self, method: str, dataset: str, mask: str) -> str:
        """The pairs as the method reads them: with sentences and lemmas, or as tokens alone."""
        folder = "layered" if self.config.method(method).typed_settings.layers else "masked"
        return f"results/{folder}/{dataset}/{mask}.parquet"

    def pretrained_input(self, mask: str, target: str) -> dict[str, str]:
        """Without a mask, a pretrained model reads the texts as they were given."""
        dataset = self.evaluation_sets[target][0]
        if mask != PLAIN:
            return {"pairs": f"results/masked/{dataset}/{mask}.parquet"}
        return {name: f"results/datasets/{dataset}/{name}.parquet" for name in ("pairs", "texts")}

    def masked_targets(self, method: str, mask: str, targets: list[str]) -> list[str]:
        return [self.masked_file(method, self.evaluation_sets[name][0], mask) for name in targets]

    def splits_of(self, targets: list[str]) -> list[str]:
        return [self.evaluation_sets[name][1] for name in targets]

    def other_targets(self) -> str:
        """A pattern for the evaluation sets that are not in `evaluate_on`."""
        return _one_of(self.evaluation_sets.keys() - set(self.config.evaluate_on))

    def trained_methods(self) -> str:
        """A pattern for all but the pretrained ones."""
        config = self.config
        others = _one_of(name for name in config.methods if config.method(name).is_pretrained)
        return rf"(?!(?:{others})/)\w+"

    def teacher_files(self, method: str, dataset: str) -> list[str]:
        teachers = self.config.method(method).settings.get("teachers", [])
        return [self.masked_file(method, dataset, mask) for mask in teachers]

    def encoder_receipts(self, method: str) -> list[str]:
        has_one = self.config.method(method).encoder
        return [f"resources/encoders/{method}.json"] if has_one else []

    def encoder_pins(self, method: str) -> dict[str, str]:
        """The content of an encoder that is a folder."""
        folder = Path(self.config.method(method).encoder or "").expanduser()
        return {"content": encoders.content_of(folder)} if folder.is_dir() else {}

    def annotator_gpus(self) -> int:
        return int(self.config.device == "cuda" and self.config.annotator.backend == "stanza")


def _one_of(names: Iterable[str]) -> str:
    return "|".join(sorted(names)) or "(?!)"
