"""The network in torch: its weights, and the arithmetic for its equations."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention

from factmask.datasets.labels import STANCES
from factmask.hardware import linear
from factmask.models.decomposable_attention.dropout import NO_DROPOUT, Dropout
from factmask.models.decomposable_attention.equations import Equations

# Orthogonal weights keep the vectors' geometry, so equal words attend to each other from the first
# step. The small gains offset the sum over hundreds of tokens.
_INITIAL_GAINS = {
    "attend1": 2**0.5, "attend2": 2**0.5, "compare1": 2**0.5, "compare2": 0.3, "aggregate1": 0.3,
}  # fmt: skip


class Network(nn.Module):
    def __init__(self, vector_size: int, hidden: int, pooling: str) -> None:
        super().__init__()
        self.pooling = pooling
        self.project = nn.Linear(vector_size, hidden)
        self.attend1 = nn.Linear(hidden, hidden)
        self.attend2 = nn.Linear(hidden, hidden)
        self.compare1 = nn.Linear(2 * hidden, hidden)
        self.compare2 = nn.Linear(hidden, hidden)
        self.aggregate1 = nn.Linear(2 * hidden, hidden)
        self.aggregate2 = nn.Linear(hidden, len(STANCES))
        for name, layer in self.named_children():
            assert isinstance(layer, nn.Linear)
            nn.init.orthogonal_(layer.weight, _INITIAL_GAINS.get(name, 1.0))
            nn.init.zeros_(layer.bias)
        # The comparison starts on the difference of a token and what it attends to, so a word that
        # the other text lacks stands out. From random halves, short trainings never learn "not".
        own, other = self.compare1.weight.detach().chunk(2, dim=1)
        other.copy_(-own)

    def equations(self, drop: Dropout = NO_DROPOUT) -> Equations:
        return Equations(dict(self.named_parameters()), self.pooling, _Torch(drop))


class _Torch:
    def __init__(self, drop: Dropout) -> None:
        self.scale, self.relu_, self.linear = drop.scale, drop.relu_, linear

    def rows(self, matrix: Tensor, indices: Tensor) -> Tensor:
        return matrix.index_select(0, indices)

    def side_by_side(self, matrices: Sequence[Tensor]) -> Tensor:
        return torch.cat(list(matrices), dim=1)

    def softmax(self, logits: Tensor, scale: float, counts: Tensor, axis: int) -> Tensor:
        return counts.log().add(logits.float(), alpha=scale).softmax(axis)

    def attend_in_blocks(
        self, queries: Tensor, keys: Tensor, values: Tensor, counts: Tensor
    ) -> Tensor:
        one_head = queries[:, None], keys[:, None], values[:, None]
        bias = counts.log()[:, None, None, :].to(values.dtype)
        return scaled_dot_product_attention(*one_head, bias, scale=self.scale**2)[:, 0]
