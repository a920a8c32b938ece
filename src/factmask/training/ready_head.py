"""Fitting `ready`'s head. Every domain weighs the same, and so does every label within one."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import numpy.typing as npt
import polars as pl
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from factmask.datasets.labels import LABEL_SPACES, LabelSpace, stance_sets, three_way
from factmask.models.ready.head import LOGITS, OVERLAPS
from factmask.models.ready.parts import Parts
from factmask.storage import Format

READINGS = Format("readings", 1, {"label": pl.String, "reading": pl.List(pl.Float32)})
MISMATCHED = "mismatched"  # in the place of a label: the evidence is another story's

NEVER = -50.0  # a score

# Against a domain's own pairs, which weigh 1: in the fit of the verdict, and in that of the gate.
_MISMATCHED_WEIGHT, _MISMATCHED_WEIGHT_AT_THE_GATE = 0.1, 1.0
_GATE_PENALTY, _OVERLAP_PENALTY = 0.1, 1e-4
_OVERLAP_SCALE = 4  # a wider spread, which the optimiser needs
_STEPS = 40


class Domain(NamedTuple):
    readings: npt.NDArray[np.float32]
    labels: pl.Series
    mismatched: npt.NDArray[np.float32]  # the readings of such pairs
    space: LabelSpace

    @classmethod
    def read(cls, path: Path) -> Self:
        frame = READINGS.read(path)
        rows = frame["reading"].explode().to_numpy().reshape(len(frame), -1)
        is_real = (frame["label"] != MISMATCHED).to_numpy()
        space = LABEL_SPACES[three_way(READINGS.about(path)["labels"])]
        return cls(rows[is_real], frame["label"].filter(is_real), rows[~is_real], space)


def fit_head(domains: Collection[Domain], penalty: float | None, name: str = "head") -> Parts:
    """Without a penalty it only rescales the logits, and has no gate for unrelated evidence."""
    parts = map(np.concatenate, zip(*map(_examples, domains), strict=True))
    readings, allowed, shares, is_mismatched = map(torch.tensor, parts)
    width = readings.shape[1] if penalty else LOGITS
    centre = readings[:, :width].mean(0)
    inputs, shares = readings[:, :width] - centre, shares.float() / len(domains)
    weight, bias = torch.zeros(width, LOGITS + 1), torch.full((LOGITS + 1,), NEVER)
    weighed = shares * torch.where(is_mismatched, _MISMATCHED_WEIGHT, 1)
    weight[:, :LOGITS], bias[:LOGITS] = _verdict(inputs, allowed, weighed, penalty or 0)
    if penalty:
        weighed = shares * torch.where(is_mismatched, _MISMATCHED_WEIGHT_AT_THE_GATE, 1)
        weight[:, LOGITS], bias[LOGITS] = _gate(inputs, ~allowed[:, :LOGITS].any(1), weighed)
    return {f"{name}/weight": weight.numpy(), f"{name}/bias": (bias - centre @ weight).numpy()}


def _verdict(inputs: Tensor, allowed: Tensor, shares: Tensor, penalty: float) -> list[Tensor]:
    """The hidden states move only the score of NOT ENOUGH INFO, and the overlaps none.

    Support against refutation is the encoder's strength, and a fit to few domains would blunt it.
    Overlap would count against every paraphrase.
    """
    covered = torch.cat([allowed[:, :2], allowed[:, 2:].any(1, keepdim=True)], 1)
    states, last = inputs[:, LOGITS + OVERLAPS :], torch.eye(LOGITS)[-1]

    def loss(mixing: Tensor, neither: Tensor, bias: Tensor) -> Tensor:
        scores = inputs[:, :LOGITS] @ _centred(mixing) + (states @ neither).outer(last) + bias
        likely = scores.log_softmax(1).masked_fill(~covered, -torch.inf).logsumexp(1)
        return penalty * neither.square().sum() - shares @ likely

    start = torch.eye(LOGITS) / 2, torch.zeros(states.shape[1]), torch.zeros(LOGITS)
    mixing, neither, bias = _minimised(loss, *start)
    unread = torch.zeros(inputs.shape[1] - LOGITS - len(neither), LOGITS)
    return [torch.cat([_centred(mixing), unread, neither.outer(last)]), bias]


def _gate(inputs: Tensor, is_unrelated: Tensor, shares: Tensor) -> list[Tensor]:
    """It reads no logits, since it must hold where those are fooled by a plausible claim.

    It is fitted by itself, or it would learn to catch every undecided pair.
    """

    def joined(overlaps: Tensor, states: Tensor) -> Tensor:
        return torch.cat([torch.zeros(LOGITS), _OVERLAP_SCALE * overlaps, states])

    def loss(overlaps: Tensor, states: Tensor, bias: Tensor) -> Tensor:
        scores = inputs @ joined(overlaps, states) + bias
        wrong = binary_cross_entropy_with_logits(
            scores, is_unrelated.float(), shares, reduction="sum"
        )
        return (
            wrong
            + _GATE_PENALTY * states.square().sum()
            + _OVERLAP_PENALTY * overlaps.square().sum()
        )

    sizes = (OVERLAPS, inputs.shape[1] - LOGITS - OVERLAPS, 1)
    *weights, bias = _minimised(loss, *(torch.zeros(size) for size in sizes))
    return [joined(*weights), bias[0]]


def _centred(weights: Tensor) -> Tensor:
    """So that adding one number to all logits changes nothing."""
    return weights - weights.mean(0)


def _minimised(loss: Callable[..., Tensor], *start: Tensor) -> list[Tensor]:
    parameters = [values.requires_grad_() for values in start]
    optimiser = torch.optim.LBFGS(parameters, max_iter=_STEPS, line_search_fn="strong_wolfe")

    def evaluate() -> Tensor:
        optimiser.zero_grad()
        (total := loss(*parameters)).backward()
        return total

    optimiser.step(evaluate)
    return [values.detach() for values in parameters]


def _examples(domain: Domain) -> tuple[npt.NDArray[np.generic], ...]:
    """Readings, the stances that each may have, weights, and which are mismatched."""
    gold, count = domain.space.gold(domain.labels), len(domain.mismatched)
    weights = 1 / np.bincount(gold)[gold]
    return (
        np.vstack([domain.readings, domain.mismatched]),
        stance_sets([*domain.labels, *["unrelated"] * count]),
        np.r_[weights / weights.sum(), np.ones(count) / count],
        np.arange(len(gold) + count) >= len(gold),
    )
