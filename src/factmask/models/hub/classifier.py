"""A sequence classifier on raw pairs: the evidence is its premise, and the claim its hypothesis."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import numpy.typing as npt

from factmask.annotation.batching import by_length
from factmask.datasets.labels import LabelSpace
from factmask.datasets.spellings import space_of
from factmask.datasets.stances import STANCES_OF
from factmask.environment import Device
from factmask.models.hub import loading
from factmask.models.hub.windows import Window, Windows
from factmask.models.needs import HUB_PREFIX
from factmask.sources.encoders import check_extra, folder_of

_TOKENS_PER_BATCH = {"cpu": 1_024, "cuda": 16_384}
_DECIDED = (("agree",), ("disagree",))


class Classifier:
    """Its weights are loaded at the first pair."""

    temperature = None

    def __init__(
        self, name: str, model_labels: Mapping[Any, str], device: Device, *, download: bool = False
    ) -> None:
        check_extra()
        self.name, self._device = name, device
        self._folder = folder_of(name.removeprefix(HUB_PREFIX), download=download).resolve()
        self._labels = loading.labels_of(name, self._folder, model_labels)
        self.label_space = space_of(self._labels) or "supported"
        self.content = {str(f): f.stat().st_mtime_ns for f in sorted(self._folder.glob("*.*"))}

    def answers(self, pairs: Sequence[tuple[str, Sequence[str]]]) -> npt.NDArray[np.float32]:
        """(pairs, its labels). Of a pair's windows, that which most supports or refutes answers."""
        windows = [
            (n, window)
            for n, (claim, parts) in enumerate(pairs)
            for window in self._windows.of(claim, " ".join(parts))
        ]
        is_decided = [STANCES_OF[label] in _DECIDED for label in self._labels]
        found = np.zeros((len(pairs), len(self._labels)), np.float32)
        most = np.full(len(pairs), -1.0)
        can_pad = self._tokenizer.pad_token and self._network.config.pad_token_id is not None
        budget = _TOKENS_PER_BATCH[self._device] if can_pad else 0
        for batch in by_length(windows, lambda item: len(item[1]["input_ids"]), budget):
            for (n, _), row in zip(batch, self._run([w for _, w in batch]), strict=True):
                if (decided := row[is_decided].max(initial=0)) > most[n]:
                    found[n], most[n] = row, decided
        return found

    def stances(
        self, answers: npt.NDArray[np.float32], space: LabelSpace
    ) -> npt.NDArray[np.float32]:
        return space.as_stances(self._labels, answers)

    def _run(self, batch: list[Window]) -> Any:
        import torch  # slow to import

        tensors = self._tokenizer.pad(batch, padding=len(batch) > 1, return_tensors="pt")
        with torch.inference_mode():
            logits = self._network(**tensors.to(self._network.device)).logits
        return logits.softmax(dim=1).cpu().numpy()

    @cached_property
    def _windows(self) -> Windows:
        return Windows(self.name, self._tokenizer, self._network.config)

    @cached_property
    def _tokenizer(self) -> Any:
        return loading.tokenizer_of(self.name, self._folder)

    @cached_property
    def _network(self) -> Any:
        return loading.network_of(self.name, self._folder, self._device)
