"""Training in AllenNLP's own process, within our loop over epochs."""

from typing import Any

import torch

from factmask.datasets.pairs import weights_of
from factmask.errors import FactmaskError
from factmask.models.allennlp import peer
from factmask.models.allennlp.model import arrays_of, probabilities
from factmask.models.interface import History, ModelCode, Setup, Task, Weights
from factmask.training.epochs import fit
from factmask.training.networks import learning_rates


class _Moments(dict[str, torch.Tensor]):
    """The state of AllenNLP's optimiser between epochs."""

    def state_dict(self) -> dict[str, Any]:
        return dict(self)

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.update(state)


def train(model: ModelCode, task: Task, setup: Setup) -> tuple[Weights, History]:
    if weights_of(task.train).n_unique() > 1:
        raise FactmaskError(
            f"{task.name}: the model allennlp cannot weigh pairs. Remove `columns.weight`, or use "
            "decomposable_attention, which is the same network."
        )
    holder = model.untrained(setup, task.train)
    network, moments = holder.network, _Moments()
    with peer.start() as allennlp:
        allennlp.load({"train": task.train, "dev": task.dev}, setup, holder.vocabulary)

        def run_epoch(epoch: int) -> float:
            rates = learning_rates(setup.settings, epoch, len(task.train))
            before = arrays_of({**network.state_dict(), **moments})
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
            lambda: probabilities(allennlp, "dev", network),
            setup.settings,
        )
    return weights | holder.extras(), history
