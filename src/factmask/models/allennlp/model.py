"""AllenNLP as the workflow sees it. Its weights have our network's names, and start as ours do."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import numpy.typing as npt
import polars as pl
import torch
from scipy.special import softmax

from factmask.models.allennlp import peer
from factmask.models.decomposable_attention import model as ours
from factmask.models.fitting import fit
from factmask.models.interface import History, Setup, Task, Weights
from factmask.models.trainer import learning_rates


class _Moments(dict[str, torch.Tensor]):
    """The state of AllenNLP's optimiser between epochs."""

    def state_dict(self) -> dict[str, Any]:
        return dict(self)

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.update(state)


@dataclass(frozen=True)
class Verifier:
    holder: ours.Verifier  # of the weights and the vocabulary
    setup: Setup

    def predict(self, pairs: pl.DataFrame) -> npt.NDArray[np.float32]:
        with peer.start() as allennlp:
            allennlp.load({"pairs": pairs}, self.setup, self.holder.vocabulary)
            return _probabilities(allennlp, "pairs", self.holder.network)


def train(task: Task, setup: Setup) -> tuple[Weights, History]:
    holder = ours.Verifier.untrained(setup, task.train)
    network, moments = holder.network, _Moments()
    with peer.start() as allennlp:
        allennlp.load({"train": task.train, "dev": task.dev}, setup, holder.vocabulary)

        def run_epoch(epoch: int) -> float:
            rates = learning_rates(setup.settings, epoch, len(task.train))
            before = _arrays({**network.state_dict(), **moments})
            state, loss = allennlp.train_epoch("train", before, rates, setup.seed << 16 | epoch)
            tensors = {name: torch.tensor(value) for name, value in state.items()}
            network.load_state_dict({name: tensors.pop(name) for name in network.state_dict()})
            moments.update(tensors)
            return loss

        weights, history = fit(
            task,
            network,
            moments,
            run_epoch,
            lambda: _probabilities(allennlp, "dev", network),
            setup.settings,
        )
    return weights | holder.stored_vocabulary(), history


def load(weights: Weights, setup: Setup) -> Verifier:
    return Verifier(ours.load(weights, setup), setup)


def _probabilities(
    allennlp: peer.Peer, name: str, network: torch.nn.Module
) -> npt.NDArray[np.float32]:
    logits = allennlp.predict(name, _arrays(network.state_dict()))["logits"]
    return np.asarray(softmax(logits, axis=1), np.float32)


def _arrays(tensors: dict[str, torch.Tensor]) -> Weights:
    return {name: tensor.cpu().numpy() for name, tensor in tensors.items()}
