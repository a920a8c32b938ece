"""The controls' modules. Each is loaded by name, so that its code is in the fingerprint of only
those methods that use it."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

_BY_SETTING = {
    "synthetic_pairs": "factmask.augmentation.synthetic.pairs",
    "distractors": "factmask.augmentation.distractors",
    "evidence_sentences": "factmask.augmentation.sentences",
}


def control(setting: str) -> Any:
    return import_module(_BY_SETTING[setting])


def modules_for(settings: Mapping[str, Any], *, training: bool) -> list[str]:
    applied = _BY_SETTING if training else ["evidence_sentences"]
    return [_BY_SETTING[name] for name in applied if settings.get(name)]
