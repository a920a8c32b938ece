"""Prediction with NumPy, which spares a command the import of torch."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from threadpoolctl import ThreadpoolController

from factmask.augmentation.pipeline import as_read
from factmask.datasets.labels import STANCES
from factmask.models.bags import Bags
from factmask.models.decomposable_attention import equations
from factmask.models.decomposable_attention.equations import Array, BagBatch, Equations
from factmask.models.decomposable_attention.vocabulary import vectors_of, vocabulary_of
from factmask.models.interface import Setup, Weights
from factmask.models.token_runs import same_shapes
from factmask.vectors.store import Matrix

_LEAST_LOGIT = -60  # far lower ones give denormal numbers, which processors handle slowly


class _NumPy:
    scale = 1.0

    def relu_(self, values: Array) -> Array:
        return np.maximum(values, 0, out=values)

    def linear(self, values: Array, weight: Array, bias: Array = None) -> Array:
        product = values @ weight.T
        return product if bias is None else np.add(product, bias, out=product)

    def rows(self, matrix: Array, indices: Array) -> Array:
        return matrix.take(indices, axis=0)

    def side_by_side(self, matrices: Sequence[Array]) -> Array:
        return np.hstack(matrices)

    def softmax(self, logits: Array, scale: float, counts: Array, axis: int) -> Array:
        with np.errstate(divide="ignore"):
            logits = scale * logits + np.log(counts)
        weights = np.exp(np.maximum(logits - logits.max(axis, keepdims=True), _LEAST_LOGIT))
        return weights / weights.sum(axis, keepdims=True)

    def attend_in_blocks(self, queries: Array, keys: Array, values: Array, counts: Array) -> Array:
        size = max(1, equations.MOST_ATTENTION_WEIGHTS // counts.size)
        blocks = (queries[:, n : n + size] @ keys.mT for n in range(0, queries.shape[1], size))
        return np.hstack([self.softmax(each, 1, counts[:, None], 2) @ values for each in blocks])


class LightPredictor:
    def __init__(self, weights: Weights, setup: Setup) -> None:
        self._setup, self._vocabulary = setup, vocabulary_of(weights)
        self._network = Equations(weights, setup.settings.pooling, _NumPy())
        self._libraries = ThreadpoolController()

    def predict(self, pairs: pl.DataFrame) -> Matrix:
        with self._libraries.limit(limits=1, user_api="blas"):  # a second thread would only spin
            return self._predict(pairs)

    def _predict(self, pairs: pl.DataFrame) -> Matrix:
        network, bags = self._network, Bags.of(as_read(pairs, self._setup.settings))
        table = network.table(vectors_of(bags, self._setup, self._vocabulary))
        logits = np.empty((len(bags), len(STANCES)), np.float32)
        for batch in same_shapes(bags.lengths, equations.SLOTS_PER_BATCH):
            claim, evidence = (BagBatch(*bags.padded(batch, side)) for side in (0, 1))
            logits[batch] = network.logits(table, claim, evidence)
        return np.asarray(network.ops.softmax(logits, 1, np.float32(1), axis=1))


load = LightPredictor
