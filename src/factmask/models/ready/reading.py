"""From raw pairs to what the encoder makes of them."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import numpy.typing as npt

from factmask.annotation.batching import by_length
from factmask.environment import Device
from factmask.hardware import batch_slots, torch_device
from factmask.models.ready.encoder import Encoder
from factmask.models.ready.head import LOGITS
from factmask.models.ready.inputs import Reader
from factmask.models.ready.parts import Parts

Pairs = Sequence[tuple[str, Sequence[str]]]

_TOKENS_PER_BATCH = 1_536


class PairReader:
    def __init__(self, folder: Path, device: Device, ranges: Parts | None) -> None:
        self._encoder = Encoder(folder, where := torch_device(device), ranges)
        self._tokens = Reader(folder, self._encoder.words)
        self._budget = batch_slots(_TOKENS_PER_BATCH, where)

    def __call__(self, pairs: Pairs) -> npt.NDArray[np.float32]:
        """A row for each pair, as `head` reads it: logits, overlaps and states."""
        tokens = [self._tokens(*pair) for pair in pairs]
        rows: dict[int, npt.NDArray[np.float32]] = {}
        for batch in by_length(range(len(pairs)), lambda n: len(tokens[n].ids), self._budget):
            rows.update(zip(batch, self._encoder([tokens[n] for n in batch]), strict=True))
        overlaps = list(map(self._tokens.overlap, tokens))
        encoded = np.array([rows[n] for n in range(len(pairs))])
        return np.hstack([encoded[:, :LOGITS], overlaps, encoded[:, LOGITS:]], dtype=np.float32)

    def measure_ranges(self, pairs: Pairs) -> Parts:
        return self._encoder.measure_ranges([self._tokens(*pair) for pair in pairs])
