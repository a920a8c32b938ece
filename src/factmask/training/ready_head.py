"""Fitting `ready`'s head. Every domain weighs the same, and so does every label within one."""

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import numpy.typing as npt
import polars as pl
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from factmask.datasets.labels import LABEL_SPACES, LabelSpace, stance_sets, three_way
from factmask.models.ready.head import LOGITS
from factmask.models.ready.parts import Parts
from factmask.storage import Format

READINGS = Format("readings", 1, {"label": pl.String, "reading": pl.List(pl.Float32)})
MISMATCHED = "mismatched"  # in the place of a label: the evidence is another story's

_MISMATCHED_WEIGHT = 0.1  # of a domain
_RELATEDNESS_PENALTY = 0.01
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
    """The hidden states move only the score of NOT ENOUGH INFO. Without a penalty, none is read.

    Support against refutation is the encoder's strength, and a fit to few domains would blunt it.
    """
    readings, allowed, weights = map(np.concatenate, zip(*map(_examples, domains), strict=True))
    centre = readings.mean(axis=0) * (np.arange(readings.shape[1]) >= LOGITS)
    inputs = torch.tensor(readings - centre, dtype=torch.float32)
    logits = inputs[:, :LOGITS] - inputs[:, :LOGITS].mean(1, keepdim=True)
    states = inputs[:, LOGITS:] if penalty else inputs[:, :0]
    sets, shares = torch.tensor(allowed), torch.tensor(weights / len(domains), dtype=torch.float32)
    mixing, bias = torch.eye(LOGITS) / 2, torch.zeros(LOGITS + 1)
    neither, unrelated = torch.zeros(states.shape[1]), torch.zeros(states.shape[1])
    parameters = [x.requires_grad_() for x in (mixing, bias, neither, unrelated)]
    optimiser = torch.optim.LBFGS(parameters, max_iter=_STEPS, line_search_fn="strong_wolfe")
    is_only_unrelated = ~sets[:, :LOGITS].any(1)
    covered = torch.cat([sets[:, :2], sets[:, 2:].any(1, keepdim=True)], 1)
    is_undecided = ~sets[:, :2].any(1)  # where the sets do not say which, it is taken as `discuss`

    def loss() -> Tensor:
        optimiser.zero_grad()
        scores = logits @ mixing + bias[:LOGITS] + (states @ neither).outer(torch.eye(LOGITS)[-1])
        total = -shares @ scores.log_softmax(1).masked_fill(~covered, -torch.inf).logsumexp(1)
        total += (shares * is_undecided) @ binary_cross_entropy_with_logits(
            states @ unrelated + bias[LOGITS], is_only_unrelated.float(), reduction="none"
        )
        total += (penalty or 0) * neither.square().sum()
        total += _RELATEDNESS_PENALTY * unrelated.square().sum()
        total.backward()
        return total

    optimiser.step(loss)
    weight = np.zeros((LOGITS + len(neither), LOGITS + 1), np.float32)
    weight[:LOGITS, :LOGITS] = (mixing - mixing.mean(0)).detach()
    weight[LOGITS:, LOGITS - 1 :] = torch.stack([neither, unrelated], 1).detach()
    offset = bias.detach().numpy() - centre[: len(weight)] @ weight
    return {f"{name}/weight": weight, f"{name}/bias": offset.astype(np.float32)}


def _examples(domain: Domain) -> tuple[npt.NDArray[np.generic], ...]:
    """Readings, the stances that each may have, and weights."""
    gold, count = domain.space.gold(domain.labels), len(domain.mismatched)
    weights = 1 / np.bincount(gold)[gold]
    return (
        np.vstack([domain.readings, domain.mismatched]),
        stance_sets([*domain.labels, *["unrelated"] * count]),
        np.r_[weights / weights.sum(), np.full(count, _MISMATCHED_WEIGHT / max(count, 1))],
    )
