"""The steps from our defaults to the authors' protocol. Each has some keys of its preset."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any

import yaml
from pydantic import Field, PositiveInt

from factmask.settings import StrictSettings
from factmask.workflow.bundle import PRESETS_DIR

_OPTIMISER = (
    "optimizer learning_rate schedule attention_steps gradient_clamp batch_size patience stop_on"
)
# Those that need a second model for each domain, or a long training, come last.
STEPS = {
    "defaults": [],
    "vocabulary": ["methods.da.vocabulary"],
    "tag_noise": ["methods.da.tag_noise"],
    "untidied": ["annotator.tidy"],
    "dev_by_row": ["fnc.dev_split", "fnc.dev_share", "fever.dev_split"],
    "scored_on_dev": [
        "evaluate_on",
        "table3.fever_to_fnc.scored_on",
        "table3.fever_to_fever.scored_on",
    ],
    "nei_shares": ["fever.nearest_page_share"],
    "optimiser": [f"methods.da.{key}" for key in (*_OPTIMISER.split(), "epochs")],
    "mapped_labels": [
        "methods.da_three_labels",
        "table3.fever_to_fever.method",
        "table3.fnc_to_fever.method",
    ],
}
AT = "__"  # `fever__untidied` is the data set as that step has it, and so for a method


class ReproductionSettings(StrictSettings):
    masks: list[str] = Field(["lexicalized", "oa_ner", "oa_ner_ss"], min_length=1)
    most_epochs: PositiveInt = 5  # in the place of the authors' 140


def climb(start: Mapping[str, Any], most_epochs: int) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each step's whole config."""
    preset, values = yaml.safe_load((PRESETS_DIR / "paper.yaml").read_bytes()), dict(start)
    for step, keys in STEPS.items():
        values = deepcopy(values)
        for *sections, last in (key.split(".") for key in keys):
            ours, theirs = values, preset
            for section in sections:
                ours, theirs = ours.setdefault(section, {}), theirs[section]
            ours[last] = theirs[last]
            if last == "epochs":
                ours |= {"epochs": min(ours[last], most_epochs), "store_epochs": True}
        yield step, values
