"""What the labels of a user's file, or of someone else's model, mean."""

from collections.abc import Iterable, Mapping
from typing import Any

from factmask.datasets.stances import SKIP, STANCES_OF, USUAL_SPELLINGS
from factmask.errors import FactmaskError, InputError, suggest
from factmask.tables.cells import as_key, text_of
from factmask.tables.table import ClassName, plain

# How to give a mapping. VALUE stands for the unknown label.
IN_A_FILE = "with --labels 'VALUE=LABEL', or under `labels` in the config"
OF_A_MODEL = "with --model-labels 'VALUE=LABEL', or with `model_labels` in Python or the config"

_OURS = (*STANCES_OF, SKIP)
_SPACES = ("binary", "fnc", "fever", "supported")


class Meanings:
    """Our labels and their usual spellings need no mapping. `where` says how to give one."""

    def __init__(self, mapping: Mapping[Any, str], where: str) -> None:
        usual = {plain(name): label for label, names in USUAL_SPELLINGS.items() for name in names}
        usual |= {plain(label): label for label in STANCES_OF}
        targets = usual | {SKIP: SKIP}
        self._known = dict(usual)
        for key, value in mapping.items():
            if plain(str(value)) not in targets:
                raise FactmaskError(f"Unknown label {value!r}. {suggest(str(value), _OURS)}")
            self._known[plain(as_key(str(key)))] = targets[plain(value)]
        self._where = where + f" (it has {', '.join(map(repr, mapping))})" * bool(mapping)

    def of(self, cell: Any, source: object, place: str | None = None) -> str:
        text = text_of(cell, source, place)
        label = self._known.get(plain(as_key(text)))
        if isinstance(cell, ClassName):  # its number may be mapped
            label = self._known.get(str(cell.number), label)
        if label is None:
            problem = (
                f"unknown label {text[:80]!r}. Correct it, or say what it means: "
                f"{self._where.replace('VALUE', text[:80], 1)}. "
                f"A LABEL is one of {', '.join(_OURS)}."
            )
            raise InputError(source, place, problem)
        return label


def space_of(labels: Iterable[str], among: Iterable[str] = _SPACES) -> str | None:
    """The first label space that covers each of these labels."""
    from factmask.datasets.labels import LABEL_SPACES  # planning does without Polars

    wanted = set(labels) - {SKIP}
    return next((name for name in among if wanted <= LABEL_SPACES[name].covering().keys()), None)
