"""Training of any verifier, alone or tied to teachers."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl
import torch
from torch import Tensor

from factmask.augmentation import pipeline
from factmask.datasets.labels import stance_sets
from factmask.datasets.sampling import choose_share
from factmask.hardware import on_device, reduced_precision
from factmask.models.interface import History, ModelCode, Setup, Task, Weights
from factmask.models.token_runs import Indices
from factmask.models.training_settings import TrainingSettings
from factmask.models.verifier import Forward, Verifier
from factmask.progress import track
from factmask.training.epochs import fit

_WARM_UP_SHARE = 0.02
_FEWEST_DEV_PAIRS = 500
_OWN = re.compile(
    r"^(\d+/)?0\."
)  # the first network's weights, of any epoch; the rest are teachers'


def train(model: ModelCode, task: Task, setup: Setup) -> tuple[Weights, History]:
    task = subsampled(task, setup.settings.subsample)
    settings = setup.settings.for_training(task.name, len(task.train))
    setup = replace(setup, settings=settings)
    given = [task.train, *task.teachers]
    views = pipeline.training_views(given, settings, setup.vectors, setup.seed)
    verifiers: list[Verifier] = [model.untrained(setup, pairs) for pairs in views]
    trainer = Trainer(verifiers, views)
    dev = verifiers[0].encode(pipeline.as_read(task.dev, settings))
    weights, history = fit(
        task,
        trainer.networks,
        trainer.optimizer,
        lambda epoch: trainer.run_epoch(epoch, task.name),
        dev.predict,
        settings,
    )
    own = {_OWN.sub(r"\1", name): array for name, array in weights.items() if _OWN.match(name)}
    return own | verifiers[0].extras(), history


def subsampled(task: Task, pairs: int | None) -> Task:
    """The same pairs for every method, mask and seed."""
    if not pairs or pairs >= len(task.train):
        return task
    share = pairs / len(task.train)
    dev_share = max(share, _FEWEST_DEV_PAIRS / len(task.dev))
    train, dev = (
        sorted(choose_share("subsample", range(len(split)), kept))
        for split, kept in ((task.train, share), (task.dev, dev_share))
    )
    teachers = [view[train] for view in task.teachers]
    return replace(task, train=task.train[train], dev=task.dev[dev], teachers=teachers)


def learning_rates(settings: TrainingSettings, epoch: int, pairs: int) -> list[float]:
    """The rate of each batch of an epoch."""
    batches = math.ceil(pairs / settings.batch_size)
    if settings.schedule == "constant":
        return [settings.learning_rate] * batches
    shares = ((epoch - 1 + (n + 0.5) / batches) / settings.epochs for n in range(batches))
    return [settings.learning_rate * min(done / _WARM_UP_SHARE, 1 - done) for done in shares]


class Trainer:
    def __init__(self, verifiers: Sequence[Verifier], views: Sequence[pl.DataFrame]) -> None:
        """Each verifier has its view of the same pairs, as `pipeline.training_views` gives them."""
        self.setup, self.device = verifiers[0].setup, verifiers[0].device
        self.settings: TrainingSettings = self.setup.settings
        self.networks = torch.nn.ModuleList(verifier.network for verifier in verifiers)
        self.examples = [each.encode(view) for each, view in zip(verifiers, views, strict=True)]
        allowed = stance_sets(views[0]["label"].to_list())
        self.log_allowed = torch.from_numpy(allowed).float().log().to(self.device)
        self.weights = torch.tensor(views[0]["weight"].to_numpy()).float().to(self.device)
        name, self.parameters = self.settings.optimizer, list(self.networks.parameters())
        optimizer = {"adam": torch.optim.Adam, "adagrad": torch.optim.Adagrad}[name]
        fused = name == "adam" or self.device.type == "cpu"
        groups = [
            {"params": parameters, "pace": pace.share, "every": pace.every}
            for verifier in verifiers
            for pace, parameters in verifier.paces(len(self.weights)).items()
        ]
        self.optimizer = optimizer(groups, self.settings.learning_rate, fused=fused)

    def run_epoch(self, epoch: int, name: str) -> float:
        """Train on each pair once, and return the mean loss. Seed and epoch fix all chance."""
        random = np.random.default_rng([self.setup.seed, epoch])
        batches = self._batches(random)
        forwards = [examples.training(random) for examples in self.examples]
        total = torch.zeros((), device=self.device)
        rates = learning_rates(self.settings, epoch, len(self.weights))
        for n, pairs in enumerate(track(batches, f"{name}, epoch {epoch}")):
            for group in self.optimizer.param_groups:
                group["lr"] = rates[n] * group["pace"] * group["every"]
                for parameter in group["params"] if group["every"] > 1 else ():
                    parameter.requires_grad_(n % group["every"] == 0)
            total += self._step(pairs, forwards)
        return total.item() / len(self.weights)

    def _step(self, pairs: Indices, forwards: list[Forward]) -> Tensor:
        with reduced_precision(self.settings.precision, self.device):
            logits = [forward(pairs) for forward in forwards]
        own, *teachers = (values.float().log_softmax(dim=1) for values in logits)
        # A label such as NOT ENOUGH INFO allows several stances, whose probabilities add up.
        rows = on_device(pairs, self.device)
        allowed = self.log_allowed[rows]
        losses = -(own + allowed).logsumexp(dim=1)
        for teacher in teachers:
            apart = self.settings.consistency * (own.exp() - teacher.exp()).square().sum(dim=1)
            losses = losses - (teacher + allowed).logsumexp(dim=1) + apart
        loss = (losses * self.weights[rows]).sum()
        self.optimizer.zero_grad()
        (loss / self.settings.batch_size).backward()
        if self.settings.gradient_clamp:
            torch.nn.utils.clip_grad_value_(self.parameters, self.settings.gradient_clamp)
        self.optimizer.step()
        return loss.detach()

    def _batches(self, random: np.random.Generator) -> list[Indices]:
        """Pairs of about one length, in random order."""
        order, size = self.examples[0].order(random), self.settings.batch_size
        return [order[n * size :][:size] for n in random.permutation(math.ceil(len(order) / size))]
