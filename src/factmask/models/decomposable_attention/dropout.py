"""Dropout at a fraction of the usual cost."""

from typing import Any

import numpy as np
import torch
from torch import Tensor

_SPARE = 1 << 16  # the least number of offsets that a mask can have in the pool


class Dropout:
    """Drawing masks is slow, so they are cut from one pool at random offsets."""

    def __init__(self, rate: float, random: np.random.Generator) -> None:
        self.rate = rate
        self.scale = 1 / (1 - rate)  # for the caller to apply, where that is cheapest
        self._random = random
        self._pool = torch.empty(0)

    def relu_(self, values: Tensor) -> Tensor:
        """ReLU and unscaled dropout, in place."""
        if not self.rate:
            return values.relu_()
        dropped: Tensor = _MaskedRelu.apply(values, self._mask(values))  # type: ignore[no-untyped-call]
        return dropped

    def _mask(self, values: Tensor) -> Tensor:
        size = values.numel()
        if len(self._pool) < size + _SPARE:
            kept = self._random.random(2 * (size + _SPARE), np.float32) >= self.rate
            self._pool = torch.from_numpy(kept).to(values)
        start = int(self._random.integers(len(self._pool) - size))
        return self._pool[start : start + size].view(values.shape)


class _MaskedRelu(torch.autograd.Function):
    """Its gradient needs no mask: it passes wherever the output is above zero."""

    @staticmethod
    def forward(context: Any, values: Tensor, mask: Tensor) -> Tensor:
        context.mark_dirty(values)
        context.save_for_backward(values.mul_(mask).relu_())
        return values

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        (output,) = context.saved_tensors
        if gradient.dtype == torch.float32:
            return torch.ops.aten.threshold_backward(gradient, output, 0), None
        # On the numbers' bits as integers, which is several times faster than in bfloat16.
        passes = output.view(torch.int16).clamp(0, 1)
        return passes.mul_(gradient.view(torch.int16)).view(gradient.dtype), None


NO_DROPOUT = Dropout(0.0, np.random.default_rng(0))
