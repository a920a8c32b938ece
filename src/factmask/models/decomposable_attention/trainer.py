"""One epoch of training."""

import math

import numpy as np
import numpy.typing as npt
import torch
from torch import Tensor

from factmask.models.bags import Bags, Indices, round_up
from factmask.models.decomposable_attention.dropout import Dropout
from factmask.models.decomposable_attention.network import Network, Side
from factmask.models.decomposable_attention.settings import Settings
from factmask.models.hardware import training_dtype
from factmask.progress import track

_LENGTH_NOISE = 0.1
_WARM_UP_SHARE = 0.02


def learning_rates(settings: Settings, epoch: int, pairs: int) -> list[float]:
    """The rate of each batch of an epoch."""
    batches = math.ceil(pairs / settings.batch_size)
    if settings.schedule == "constant":
        return [settings.learning_rate] * batches
    shares = ((epoch - 1 + (n + 0.5) / batches) / settings.epochs for n in range(batches))
    return [settings.learning_rate * min(done / _WARM_UP_SHARE, 1 - done) for done in shares]


class Trainer:
    def __init__(
        self,
        network: Network,
        bags: Bags,
        vectors: Tensor,
        allowed: npt.NDArray[np.bool_],
        settings: Settings,
        seed: int,
    ) -> None:
        """`allowed` is (pairs, stances): the stances that each pair's label allows."""
        self.network, self.bags, self.settings, self.seed = network, bags, settings, seed
        self.device = vectors.device
        self.dtype = training_dtype(settings.precision, self.device)
        self.vectors = vectors.to(self.dtype)
        self.log_allowed = torch.from_numpy(allowed).float().log().to(self.device)
        optimizer = {"adam": torch.optim.Adam, "adagrad": torch.optim.Adagrad}[settings.optimizer]
        fused = settings.optimizer == "adam" or self.device.type == "cpu"
        self.optimizer = optimizer(network.parameters(), settings.learning_rate, fused=fused)

    def run_epoch(self, epoch: int, name: str) -> float:
        """Train on each pair once, and return the mean loss. Seed and epoch fix all chance."""
        random = np.random.default_rng([self.seed, epoch])
        drop = Dropout(self.settings.dropout, random)
        batches = self._batches(random)
        total = torch.zeros((), device=self.device)
        rates = learning_rates(self.settings, epoch, len(self.bags))
        for pairs, rate in zip(track(batches, f"{name}, epoch {epoch}"), rates, strict=True):
            self.optimizer.param_groups[0]["lr"] = rate
            total += self._step(pairs, drop)
        return total.item() / len(self.bags)

    def _step(self, pairs: Indices, drop: Dropout) -> Tensor:
        vectors, claim, evidence = self._inputs(pairs)
        with torch.autocast(self.device.type, self.dtype, enabled=self.dtype != torch.float32):
            logits = self.network(self.network.table(vectors, drop), claim, evidence, drop)
        # A label such as NOT ENOUGH INFO allows several stances, whose probabilities add up.
        loss: Tensor = -(logits.log_softmax(dim=1) + self.log_allowed[pairs]).logsumexp(dim=1).sum()
        self.optimizer.zero_grad()
        (loss / self.settings.batch_size).backward()
        if self.settings.gradient_clamp:
            torch.nn.utils.clip_grad_value_(self.network.parameters(), self.settings.gradient_clamp)
        self.optimizer.step()
        return loss.detach()

    def _batches(self, random: np.random.Generator) -> list[Indices]:
        """Pairs of about one length, in random order."""
        noise = random.uniform(1 - _LENGTH_NOISE, 1 + _LENGTH_NOISE, len(self.bags))
        order = np.argsort(self.bags.lengths[:, 1] * noise, kind="stable")
        size = self.settings.batch_size
        return [order[n * size :][:size] for n in random.permutation(math.ceil(len(order) / size))]

    def _inputs(self, pairs: Indices) -> tuple[Tensor, Side, Side]:
        """The vectors of the batch's distinct tokens, and both sides as rows of those."""
        sides = [self.bags.padded(pairs, side) for side in (0, 1)]
        distinct = np.unique(np.concatenate([tokens.ravel() for tokens, _ in sides]), sorted=True)
        row_of = np.empty(len(self.vectors), np.int64)
        row_of[distinct] = np.arange(len(distinct))
        claim, evidence = (
            Side(self._tensor(row_of[tokens]), self._tensor(counts)) for tokens, counts in sides
        )
        rows = np.resize(distinct, round_up(len(distinct)))
        return self.vectors.index_select(0, self._tensor(rows)), claim, evidence

    def _tensor(self, array: npt.NDArray[np.generic]) -> Tensor:
        return torch.from_numpy(array).to(self.device)
