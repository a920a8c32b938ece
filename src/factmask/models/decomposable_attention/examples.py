"""Pairs as Decomposable Attention reads them."""

from dataclasses import dataclass

import numpy as np
import numpy.typing as npt
import torch
from torch import Tensor

from factmask.hardware import on_device, training_dtype
from factmask.models.bags import Bags
from factmask.models.decomposable_attention import inference
from factmask.models.decomposable_attention.dropout import Dropout
from factmask.models.decomposable_attention.equations import BagBatch
from factmask.models.decomposable_attention.network import Network
from factmask.models.decomposable_attention.settings import Settings
from factmask.models.token_runs import Indices, roughly_sorted, round_up
from factmask.models.verifier import Forward

_MOST_SLOTS = 1 << 16
_PAIRS_TOGETHER = 4


@dataclass(frozen=True)
class BagExamples:
    network: Network
    bags: Bags
    vectors: Tensor  # a row for each token of the bags
    settings: Settings

    def order(self, random: np.random.Generator) -> Indices:
        """By the evidence's padded size, and within that by the claim's length.

        A few pairs with the same evidence stay together, so that a batch has fewer distinct tokens.
        """
        claim, evidence = self.bags.lengths.T
        size, text = np.array(list(map(round_up, evidence.tolist()))), self.bags.newest_tokens(1)
        rank = np.argsort(roughly_sorted(claim, random))
        order = np.lexsort((-rank, text, size))
        group = (size << 32 | text)[order]
        place = np.arange(len(order))
        longest = order[place - (place - np.searchsorted(group, group)) % _PAIRS_TOGETHER]
        return order[np.lexsort((rank[longest], size[longest]))]

    def training(self, random: np.random.Generator) -> Forward:
        equations = self.network.equations(Dropout(self.settings.dropout, random))
        vectors = self.vectors.to(training_dtype(self.settings.precision, self.vectors.device))

        def forward(pairs: Indices) -> Tensor:
            slots = len(pairs) * self.bags.lengths[pairs].max(axis=0).sum()
            if slots > _MOST_SLOTS and len(pairs) > 1:  # or all are padded to one very long text
                return torch.cat([forward(half) for half in np.array_split(pairs, 2)])
            rows, claim, evidence = self._batch(pairs)
            table = equations.table(vectors.index_select(0, rows))
            logits: Tensor = equations.logits(table, claim, evidence)
            return logits

        return forward

    def predict(self) -> npt.NDArray[np.float32]:
        return inference.predict(self.network, self.bags, self.vectors)

    def _batch(self, pairs: Indices) -> tuple[Tensor, BagBatch, BagBatch]:
        """The batch's distinct tokens, and both sides as indices into those."""
        sides = [self.bags.padded(pairs, side) for side in (0, 1)]
        distinct = np.unique(np.concatenate([tokens.ravel() for tokens, _ in sides]), sorted=True)
        row_of = np.empty(len(self.vectors), np.int64)
        row_of[distinct] = np.arange(len(distinct))
        claim, evidence = (
            BagBatch(self._tensor(row_of[tokens]), self._tensor(counts)) for tokens, counts in sides
        )
        return self._tensor(np.resize(distinct, round_up(len(distinct)))), claim, evidence

    def _tensor(self, array: npt.NDArray[np.generic]) -> Tensor:
        return on_device(array, self.vectors.device)
