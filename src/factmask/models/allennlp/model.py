"""AllenNLP as the workflow sees it. Its weights have our network's names, and start as ours do."""

from dataclasses import dataclass

import numpy as np
import numpy.typing as npt
import polars as pl
import torch
from scipy.special import softmax

from factmask.models.allennlp import peer
from factmask.models.decomposable_attention import model as ours
from factmask.models.interface import Setup, Weights


@dataclass(frozen=True)
class AllenNlp:
    holder: ours.DecomposableAttention  # of the weights and the vocabulary
    setup: Setup

    def predict(self, pairs: pl.DataFrame) -> npt.NDArray[np.float32]:
        with peer.start() as allennlp:
            allennlp.load({"pairs": pairs}, self.setup, self.holder.vocabulary)
            return probabilities(allennlp, "pairs", self.holder.network)


untrained = ours.untrained


def load(weights: Weights, setup: Setup) -> AllenNlp:
    return AllenNlp(ours.load(weights, setup), setup)


def probabilities(
    allennlp: peer.Peer, name: str, network: torch.nn.Module
) -> npt.NDArray[np.float32]:
    logits = allennlp.predict(name, arrays_of(network.state_dict()))["logits"]
    return np.asarray(softmax(logits, axis=1), np.float32)


def arrays_of(tensors: dict[str, torch.Tensor]) -> Weights:
    return {name: tensor.cpu().numpy() for name, tensor in tensors.items()}
