"""Prediction, always in float32."""

from collections.abc import Iterator

import numpy as np
import numpy.typing as npt
import torch

from factmask.datasets.labels import STANCES
from factmask.models.bags import Bags
from factmask.models.decomposable_attention.network import BagBatch, Network
from factmask.models.token_runs import Indices, same_shapes

_SLOTS_PER_BATCH = 2_048


@torch.inference_mode()
def predict(network: Network, bags: Bags, vectors: torch.Tensor) -> npt.NDArray[np.float32]:
    """(pairs, stances): probabilities. `vectors` has a row for each token of the bags."""
    table = network.table(vectors)
    probabilities = np.empty((len(bags), len(STANCES)), np.float32)
    for pairs, claim, evidence in batches(bags, vectors.device):
        probabilities[pairs] = network(table, claim, evidence).softmax(dim=1).cpu().numpy()
    return probabilities


def batches(bags: Bags, device: torch.device) -> Iterator[tuple[Indices, BagBatch, BagBatch]]:
    """Pairs of one padded shape: their indices, claims and evidence."""
    for pairs in same_shapes(bags.lengths, _SLOTS_PER_BATCH):
        claim, evidence = (
            BagBatch(*(torch.from_numpy(array).to(device) for array in bags.padded(pairs, side)))
            for side in (0, 1)
        )
        yield pairs, claim, evidence
