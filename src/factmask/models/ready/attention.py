"""DeBERTa's attention within one pair, from which tokens can be dropped on the way."""

import math
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import avg_pool1d

from factmask.models.ready.inputs import LONGEST_INPUT, Tokens

_ALWAYS_KEPT = 16  # tokens of evidence
_MEMORY = 0.8  # the weight of one layer's attention, against the next one's
_PHRASE = 5  # tokens


def position_buckets(config: dict[str, Any]) -> Tensor:
    """For each distance from -LONGEST_INPUT on, its row among the relative positions."""
    count, reach = config["position_buckets"], config["max_position_embeddings"]
    exact, distances = count // 2, torch.arange(-LONGEST_INPUT, LONGEST_INPUT + 1)
    share = (distances.abs().clamp(min=exact) / exact).log() / math.log((reach - 1) / exact)
    far: Tensor = ((share * (exact - 1)).ceil().long() + exact) * distances.sign()
    return far.where(distances.abs() > exact, distances).add(count).clamp(0, 2 * count - 1)


class Remaining:
    """The tokens of a pair that are still read: [CLS], evidence, [SEP], claim, [SEP]."""

    def __init__(self, tokens: Tokens, buckets: Tensor) -> None:
        self._buckets, self._given = buckets, len(tokens.evidence)
        self.claim = slice(-len(tokens.claim) - 1, -1)
        self._evidence = slice(1, self.claim.start - 1)
        self._place(torch.arange(len(tokens.ids), device=buckets.device))
        self._interest = torch.zeros(self._given, device=buckets.device)

    def __len__(self) -> int:
        return len(self._positions)

    def attention(self, query: Tensor, key: Tensor, of_positions: tuple[Tensor, Tensor]) -> Tensor:
        """(heads, queries, tokens). The queries are of the first tokens, and already scaled."""
        position_query, position_key = (values[:, self._span].mT for values in of_positions)
        by_query, by_key = (index[: query.shape[1]].flatten() for index in self._indices)
        scores = (query @ position_key).flatten(1).index_select(1, by_query)
        scores += (key @ position_query).flatten(1).index_select(1, by_key)
        scores = scores.view(len(query), -1, len(self))
        return scores.baddbmm_(query, key.mT).softmax(2)

    def note_interest(self, attention: Tensor, value: Tensor) -> None:
        """How much the claim draws on each token of the evidence, and on the phrase around it."""
        if len(self._interest) > _ALWAYS_KEPT:
            drawn = attention[:, self.claim, self._evidence].amax(1)
            own = drawn.mul_(value[:, self._evidence].norm(dim=2)).sum(0)
            interest = avg_pool1d(own[None], _PHRASE, 1, _PHRASE // 2)[0] + own / 2
            self._interest = _MEMORY * self._interest + interest / interest.sum().clamp(min=1e-9)

    def narrow(self, share: float) -> Tensor:
        """Keeps that share of the evidence that it was given. Returns the rows that stay."""
        now, rows = len(self._interest), torch.arange(len(self), device=self._buckets.device)
        count = min(now, _ALWAYS_KEPT + int(share * max(0, self._given - _ALWAYS_KEPT)))
        kept = self._interest.topk(count).indices.sort().values
        rows = torch.cat([rows[:1], kept + 1, rows[now + 1 :]])
        self._interest = self._interest[kept]
        self._place(self._positions[rows])
        return rows

    def _place(self, positions: Tensor) -> None:
        buckets = self._buckets[positions[:, None] - positions + LONGEST_INPUT]
        first, count = int(buckets[0, -1]), int(buckets[-1, 0] - buckets[0, -1]) + 1
        self._positions, self._span = positions, slice(first, first + count)
        # Into a flattened (tokens, buckets): by the query's row, and by the key's.
        starts = torch.arange(len(positions), device=positions.device) * count - first
        self._indices = buckets + starts[:, None], buckets + starts
