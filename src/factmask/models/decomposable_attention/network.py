"""The network.

It ignores word order, so a text is its distinct tokens with counts: log(count) joins the attention
logits, and the counts weight the pooling. All that depends on one token alone is computed once
per distinct token, as a `TokenTable`.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention

from factmask.datasets.labels import STANCES
from factmask.hardware import linear
from factmask.models.decomposable_attention.dropout import NO_DROPOUT, Dropout

# Orthogonal weights keep the vectors' geometry, so equal words attend to each other from the first
# step. The small gains offset the sum over hundreds of tokens.
_INITIAL_GAINS = {
    "attend1": 2**0.5, "attend2": 2**0.5, "compare1": 2**0.5, "compare2": 0.3, "aggregate1": 0.3,
}  # fmt: skip
_MOST_ATTENTION_WEIGHTS = 1 << 24  # held at once
_MEAN_SCALE = 16  # a mean counts as a sum over this many tokens, which those gains suit


class BagBatch(NamedTuple):
    tokens: Tensor  # (pairs, slots): rows of a table
    counts: Tensor  # (pairs, slots): 0 for padding

    def rows(self, column: Tensor) -> Tensor:
        """(pairs * slots, hidden): each slot's row of one of a table's columns."""
        return column.index_select(0, self.tokens.flatten())

    def by_pair(self, rows: Tensor) -> Tensor:
        """(pairs, slots, hidden)"""
        return rows.view(*self.tokens.shape, -1)


class TokenTable(NamedTuple):
    """Each column is (tokens, hidden)."""

    keys: Tensor  # the attend network's output
    own: Tensor  # what a token adds to its own comparison
    other: Tensor  # what it adds to the comparison of a token that attends to it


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

    def table(self, vectors: Tensor, drop: Dropout = NO_DROPOUT) -> TokenTable:
        projected = _apply(self.project, vectors)
        keys = _apply(self.attend2, drop.relu_(_apply(self.attend1, projected)), drop.scale)
        own, other = self.compare1.weight.chunk(2, dim=1)
        return TokenTable(
            keys if drop.rate else keys.relu_(),  # with dropout, `attention` does it for each slot
            linear(projected, own, self.compare1.bias),
            linear(projected, other),
        )

    def attention(
        self, table: TokenTable, claim: BagBatch, evidence: BagBatch, drop: Dropout = NO_DROPOUT
    ) -> tuple[Tensor, Tensor]:
        """Claim-to-evidence and evidence-to-claim weights, both (pairs, claim, evidence)."""
        claim_keys, evidence_keys = (_keys(table, side, drop) for side in (claim, evidence))
        similarity = (claim_keys @ evidence_keys.mT).float() * drop.scale**2
        return (
            (similarity + evidence.counts.log()[:, None, :]).softmax(dim=2),
            (similarity + claim.counts.log()[:, :, None]).softmax(dim=1),
        )

    def forward(
        self, table: TokenTable, claim: BagBatch, evidence: BagBatch, drop: Dropout = NO_DROPOUT
    ) -> Tensor:
        """(pairs, stances): logits."""
        if claim.tokens.numel() * evidence.tokens.shape[1] <= _MOST_ATTENTION_WEIGHTS:
            to_evidence, to_claim = self.attention(table, claim, evidence, drop)
            found = (
                attention @ other.by_pair(other.rows(table.other))
                for attention, other in ((to_claim.mT, claim), (to_evidence, evidence))
            )
        else:
            both_ways = (evidence, claim), (claim, evidence)
            found = (_attend_in_blocks(table, side, other, drop) for side, other in both_ways)
        pooled = [
            self._compare(table, side, mixed, drop)
            for side, mixed in zip((evidence, claim), found, strict=True)
        ]
        aggregated = drop.relu_(self.aggregate1(torch.cat(pooled, dim=1) * drop.scale))
        logits: Tensor = self.aggregate2(aggregated * drop.scale)
        return logits.float()

    def _compare(self, table: TokenTable, side: BagBatch, mixed: Tensor, drop: Dropout) -> Tensor:
        """(pairs, hidden): each token compared with what it attends to, pooled over the text."""
        hidden = side.rows(table.own).add_(mixed.flatten(0, 1))
        compared = drop.relu_(_apply(self.compare2, drop.relu_(hidden), drop.scale))
        weights = side.counts
        if self.pooling == "mean":
            weights = _MEAN_SCALE * weights / weights.sum(dim=1, keepdim=True)
        return (weights[:, None, :] @ side.by_pair(compared)).squeeze(1)


def _keys(table: TokenTable, side: BagBatch, drop: Dropout) -> Tensor:
    keys = side.rows(table.keys)
    return side.by_pair(drop.relu_(keys) if drop.rate else keys)


def _attend_in_blocks(table: TokenTable, side: BagBatch, other: BagBatch, drop: Dropout) -> Tensor:
    """(pairs, slots, hidden): what each token attends to, without ever holding all the weights."""
    values = other.by_pair(other.rows(table.other))
    queries, keys = (_keys(table, each, drop)[:, None] for each in (side, other))
    counts = other.counts.log()[:, None, None, :].to(values.dtype)
    scale = drop.scale**2
    return scaled_dot_product_attention(queries, keys, values[:, None], counts, scale=scale)[:, 0]


def _apply(layer: nn.Linear, values: Tensor, scale: float = 1.0) -> Tensor:
    """The layer on `scale * values`. The scale goes onto the weights, which are fewer."""
    return linear(values, layer.weight if scale == 1 else layer.weight * scale, layer.bias)
