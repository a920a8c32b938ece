"""Prediction, always in float32."""

from collections.abc import Iterator

import numpy as np
import numpy.typing as npt
import torch

from factmask.hardware import batch_slots, on_device
from factmask.models.bags import Bags
from factmask.models.decomposable_attention.equations import SLOTS_PER_BATCH, BagBatch
from factmask.models.decomposable_attention.network import Network
from factmask.models.token_runs import Indices, same_shapes
from factmask.models.verifier import probabilities_of


@torch.inference_mode()
def predict(network: Network, bags: Bags, vectors: torch.Tensor) -> npt.NDArray[np.float32]:
    """(pairs, stances): probabilities. `vectors` has a row for each token of the bags."""
    equations = network.equations()
    table, batched = equations.table(vectors), batches(bags, vectors.device)
    logits = ((pairs, equations.logits(table, *sides)) for pairs, *sides in batched)
    return probabilities_of(len(bags), logits)


def batches(bags: Bags, device: torch.device) -> Iterator[tuple[Indices, BagBatch, BagBatch]]:
    """Pairs of one padded shape: their indices, claims and evidence."""
    for pairs in same_shapes(bags.lengths, batch_slots(SLOTS_PER_BATCH, device)):
        claim, evidence = (
            BagBatch(*(on_device(array, device) for array in bags.padded(pairs, side)))
            for side in (0, 1)
        )
        yield pairs, claim, evidence
