"""Linear layers in floating point or in 8-bit integers."""

import platform

import torch
from torch import Tensor

_HAS_INTEGER_KERNELS = torch.backends.mkldnn.is_available() and platform.machine() == "x86_64"
_LARGEST_WEIGHT = 63  # AVX2 adds two products in 16 bits, which larger weights would overflow
_LARGEST_INPUT, _ZERO = 127, 128
_USUAL_ROWS = 512


class Dense:
    """In floating point. `seen` collects its inputs, if it is a list."""

    def __init__(self, weight: Tensor, bias: Tensor) -> None:
        self.weight, self.bias = weight, bias
        self.seen: list[Tensor] | None = None

    def __call__(self, rows: Tensor) -> Tensor:
        if self.seen is not None:
            self.seen.append(rows)
        return torch.nn.functional.linear(rows, self.weight, self.bias)


class IntegerDense:
    """Each row is scaled by itself, so that no pair's answer depends on its batch.

    A few of DeBERTa's inputs are far larger than the rest, and would leave those no digits. So each
    is centred by its usual mean, and half of its spread moves into the weights.
    """

    def __init__(self, exact: Dense, mean: Tensor, deviation: Tensor) -> None:
        size = exact.weight.square().mean(0).sqrt()
        spread = (deviation.clamp(min=1e-3) / size.clamp(min=1e-6)).sqrt()
        self._factor, self._shift = 1 / spread, -mean / spread
        self._bias = exact.bias + exact.weight @ mean
        weight = exact.weight * spread
        self._scales = weight.abs().amax(1).clamp(min=1e-9) / _LARGEST_WEIGHT
        weight.div_(self._scales[:, None]).round_()
        self._of_zero = -_ZERO * weight.sum(1) * self._scales
        self._zeros = torch.zeros(len(weight), dtype=torch.int64)
        shape = [_USUAL_ROWS, len(mean)]
        self._weight = torch.ops.onednn.qlinear_prepack(weight.to(torch.int8), shape)

    def __call__(self, rows: Tensor) -> Tensor:
        rows = torch.addcmul(self._shift, rows, self._factor)
        largest = torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True))
        step = largest.clamp_(min=1e-9) / _LARGEST_INPUT
        # The cast cuts off the fraction, and is quickest in two steps.
        whole = rows.mul_(1 / step).add_(_ZERO + 0.5).to(torch.int16).to(torch.uint8)
        product = torch.ops.onednn.qlinear_pointwise(
            whole, 1.0, 0, self._weight, self._scales, self._zeros, self._of_zero,
            1.0, 0, torch.float32, "none", [], "",
        )  # fmt: skip
        return torch.addcmul(self._bias, product, step, out=product)


def has_integers(device: torch.device) -> bool:
    return _HAS_INTEGER_KERNELS and device.type == "cpu"
