"""The network's equations, on the arrays of torch or of NumPy.

It ignores word order, so a text is its distinct tokens with counts: log(count) joins the attention
logits, and the counts weight the pooling. All that depends on one token alone is computed once
per distinct token, as a `TokenTable`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

Array = Any

SLOTS_PER_BATCH = 2_048  # in prediction
MOST_ATTENTION_WEIGHTS = 1 << 24  # held at once
_MEAN_SCALE = 16  # a mean counts as a sum over this many tokens, which the initial weights suit


class Arithmetic(Protocol):
    """What the two libraries spell differently."""

    @property
    def scale(self) -> float:
        """What makes up for dropout, or 1. The caller applies it, where that is cheapest."""

    def relu_(self, values: Array) -> Array:
        """ReLU and unscaled dropout, in place."""

    def linear(self, values: Array, weight: Array, bias: Array = None) -> Array: ...

    def rows(self, matrix: Array, indices: Array) -> Array: ...

    def side_by_side(self, matrices: Sequence[Array]) -> Array: ...

    def softmax(self, logits: Array, scale: float, counts: Array, axis: int) -> Array:
        """Of `scale * logits`, in float32, as if each were there `counts` times."""

    def attend_in_blocks(self, queries: Array, keys: Array, values: Array, counts: Array) -> Array:
        """What each query attends to, without ever holding all the weights."""


class BagBatch(NamedTuple):
    tokens: Array  # (pairs, slots): rows of a table
    counts: Array  # (pairs, slots): 0 for padding

    def by_pair(self, rows: Array) -> Array:
        """(pairs, slots, hidden)"""
        return rows.reshape(*self.tokens.shape, -1)


class TokenTable(NamedTuple):
    """Each column is (tokens, hidden)."""

    keys: Array  # the attend network's output
    own: Array  # what a token adds to its own comparison
    other: Array  # what it adds to the comparison of a token that attends to it


@dataclass(frozen=True)
class Equations:
    weights: Mapping[str, Array]
    pooling: str
    ops: Arithmetic

    def table(self, vectors: Array) -> TokenTable:
        ops = self.ops
        projected = self._layer("project", vectors)
        keys = self._layer("attend2", ops.relu_(self._layer("attend1", projected)), ops.scale)
        halves, hidden = self.weights["compare1.weight"], projected.shape[1]
        return TokenTable(
            ops.relu_(keys) if ops.scale == 1 else keys,  # with dropout, `_keys` does it by slot
            ops.linear(projected, halves[:, :hidden], self.weights["compare1.bias"]),
            ops.linear(projected, halves[:, hidden:]),
        )

    def attention(
        self, table: TokenTable, claim: BagBatch, evidence: BagBatch
    ) -> tuple[Array, Array]:
        """Claim-to-evidence and evidence-to-claim weights, both (pairs, claim, evidence)."""
        similarity = self._keys(table, claim) @ self._keys(table, evidence).mT
        return (
            self.ops.softmax(similarity, self.ops.scale**2, evidence.counts[:, None, :], axis=2),
            self.ops.softmax(similarity, self.ops.scale**2, claim.counts[:, :, None], axis=1),
        )

    def logits(self, table: TokenTable, claim: BagBatch, evidence: BagBatch) -> Array:
        """(pairs, stances)"""
        ops, both_ways = self.ops, ((evidence, claim), (claim, evidence))
        pairs, slots = claim.tokens.shape
        if pairs * slots * evidence.tokens.shape[1] <= MOST_ATTENTION_WEIGHTS:
            to_evidence, to_claim = self.attention(table, claim, evidence)
            found = (
                weights @ self._values(table, other)
                for weights, other in ((to_claim.mT, claim), (to_evidence, evidence))
            )
        else:
            found = (self._attend_in_blocks(table, side, other) for side, other in both_ways)
        pooled = [
            self._compare(table, side, mixed)
            for side, mixed in zip((evidence, claim), found, strict=True)
        ]
        aggregated = ops.relu_(self._layer("aggregate1", ops.side_by_side(pooled) * ops.scale))
        return self._layer("aggregate2", aggregated * ops.scale)

    def _attend_in_blocks(self, table: TokenTable, side: BagBatch, other: BagBatch) -> Array:
        queries, keys = self._keys(table, side), self._keys(table, other)
        return self.ops.attend_in_blocks(queries, keys, self._values(table, other), other.counts)

    def _compare(self, table: TokenTable, side: BagBatch, mixed: Array) -> Array:
        """(pairs, hidden): each token compared with what it attends to, pooled over the text."""
        ops, hidden = self.ops, self._rows(table.own, side)
        hidden += mixed.reshape(hidden.shape)
        compared = ops.relu_(self._layer("compare2", ops.relu_(hidden), ops.scale))
        weights = side.counts
        if self.pooling == "mean":
            weights = _MEAN_SCALE * weights / weights.sum(1)[:, None]
        return (weights[:, None, :] @ side.by_pair(compared)).squeeze(1)

    def _keys(self, table: TokenTable, side: BagBatch) -> Array:
        keys = self._rows(table.keys, side)
        return side.by_pair(keys if self.ops.scale == 1 else self.ops.relu_(keys))

    def _values(self, table: TokenTable, side: BagBatch) -> Array:
        return side.by_pair(self._rows(table.other, side))

    def _rows(self, column: Array, side: BagBatch) -> Array:
        """(pairs * slots, hidden): each slot's row of one of a table's columns."""
        return self.ops.rows(column, side.tokens.reshape(-1))

    def _layer(self, name: str, values: Array, scale: float = 1.0) -> Array:
        """The layer on `scale * values`. The scale goes onto the weights, which are fewer."""
        weight, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return self.ops.linear(values, weight if scale == 1 else weight * scale, bias)
