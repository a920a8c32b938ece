"""What this machine can compute with."""

import ctypes
import platform
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import numpy.typing as npt
import torch
from torch import Tensor

from factmask.errors import FactmaskError

_HAS_AVX512 = torch.backends.mkldnn.is_available() and torch.cpu.get_capabilities().get("avx512_f")
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h


def torch_device(name: str) -> torch.device:
    if name == "cuda" and not torch.cuda.is_available():
        raise FactmaskError("device is cuda, but torch finds no GPU here. Set device=cpu.")
    # Fading optimiser moments become denormal numbers, which processors handle slowly.
    torch.set_flush_denormal(True)
    _keep_freed_memory()
    return torch.device(name)


def on_device(array: npt.NDArray[np.generic], device: torch.device) -> Tensor:
    """It does not wait for a GPU to finish its earlier work, which a plain copy does."""
    return torch.from_numpy(array).to(device, non_blocking=True)


def batch_slots(on_cpu: int, device: torch.device) -> int:
    """A processor is fastest on batches that fit its cache, and a GPU on large ones."""
    return on_cpu if device.type == "cpu" else 64 * on_cpu


def training_dtype(precision: str, device: torch.device) -> torch.dtype:
    """`auto` is bfloat16 on processors with units for it, and float32 elsewhere."""
    if precision == "auto":
        native = device.type == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16")
        return torch.bfloat16 if native else torch.float32
    return torch.bfloat16 if precision == "bfloat16" else torch.float32


def reduced_precision(precision: str, device: torch.device) -> torch.autocast:
    dtype = training_dtype(precision, device)
    return torch.autocast(device.type, dtype, enabled=dtype != torch.float32)


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """For making a network without touching the caller's random numbers."""
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(seed)
        yield


def linear(values: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """A linear layer. Inference goes through oneDNN: MKL leaves AMD's AVX-512 units idle."""
    if _HAS_AVX512 and values.is_cpu and torch.is_inference_mode_enabled() and len(values):
        fused: Tensor = torch.ops.mkldnn._linear_pointwise(
            values, weight.contiguous(), bias, "none", [], ""
        )
        return fused
    return torch.nn.functional.linear(values, weight, bias)


def _keep_freed_memory() -> None:
    """By default glibc returns each batch's tensors to the kernel, and pays to get them back."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_THRESHOLD, 32 << 20)
        libc.mallopt(_M_TRIM_THRESHOLD, 256 << 20)
