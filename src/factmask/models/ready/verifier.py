"""`ready` on raw pairs."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import numpy.typing as npt

from factmask.datasets.labels import LabelSpace
from factmask.environment import Device
from factmask.files import digest
from factmask.models.needs import READY
from factmask.models.ready.head import stances_of
from factmask.models.ready.parts import read_parts
from factmask.models.ready.settings import ENCODER, PARTS
from factmask.sources.encoders import folder_of

if TYPE_CHECKING:
    from factmask.models.ready.reading import PairReader


class ReadyVerifier:
    """The encoder is fetched and loaded at the first pair."""

    name, label_space, temperature = READY, "fever", None

    def __init__(self, device: Device, *, download: bool = False) -> None:
        self._device, self._download, self._parts = device, download, read_parts(PARTS)
        self.content = [ENCODER, digest(PARTS)]

    def answers(self, pairs: Sequence[tuple[str, Sequence[str]]]) -> npt.NDArray[np.float32]:
        return stances_of(self._reader(pairs), self._parts)

    def stances(
        self, answers: npt.NDArray[np.float32], space: LabelSpace
    ) -> npt.NDArray[np.float32]:
        return answers

    @cached_property
    def _reader(self) -> "PairReader":
        from factmask.models.ready.reading import PairReader  # slow to import

        return PairReader(folder_of(ENCODER, download=self._download), self._device, self._parts)
