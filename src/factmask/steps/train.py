"""Train one model on the train and dev pairs of one masked data set."""

from collections.abc import Sequence
from pathlib import Path

from safetensors.numpy import save

from factmask.datasets.labels import LABEL_SPACES
from factmask.datasets.pairs import CROSSING, dev_weights
from factmask.environment import Environment
from factmask.errors import InputError
from factmask.evaluation.calibration import best_temperature
from factmask.files import atomic, digest, write_json
from factmask.libraries import loaded_libraries
from factmask.masking.store import MASKED
from factmask.models.card import Card
from factmask.models.interface import Setup, Task, model_of
from factmask.models.registry import Method
from factmask.sources import encoders
from factmask.training import methods
from factmask.vectors.store import Vectors


def run(
    masked: Path,
    vectors: Path,
    card: Path,
    weights: Path,
    method: Method,
    seed: int,
    environment: Environment,
    scratch: Path,
    teachers: Sequence[Path] = (),
    encoder: Sequence[Path] = (),
) -> None:
    """`teachers` has the same pairs under other masks, and `encoder` a transformer's receipt."""
    about = MASKED.about(masked)
    for receipt in encoder:
        about["encoder"] = encoders.checked(receipt)
    train, dev = (MASKED.scan(masked).filter(split=split).collect() for split in ("train", "dev"))
    if train.is_empty() or dev.is_empty():
        problem = f"has {len(train)} train and {len(dev)} dev pairs. Add pairs or change dev_share."
        raise InputError(masked, None, problem)
    name = "/".join(card.parent.parts[-4:])
    views = [MASKED.scan(path).filter(split="train").collect() for path in teachers]
    crossing = about.get("splits", {}).get("left_out", {}).get(CROSSING, {})
    shares = dev_weights(train["label"], dev["label"], crossing)
    task = Task(name, train, dev, LABEL_SPACES[about["labels"]], scratch, views, shares)
    method = _as_run(method, environment.device)
    setup = Setup(method.typed_settings, Vectors.open(vectors), seed, environment.device)
    arrays, history = methods.train(method, task, setup)
    about["labels"] = method.settings.get("label_space") or about["labels"]
    space = LABEL_SPACES[about["labels"]]
    on_dev = space.probabilities(model_of(method).load(arrays, setup).predict(dev))
    counts = dev["label"].replace_strict(shares, default=1.0).to_numpy()
    # Dev chose the epoch and is like train, so it flatters a model: never make one surer.
    temperature = max(best_temperature(on_dev, space.gold(dev["label"]), counts), 1.0)
    with atomic(weights) as partial:
        partial.write_bytes(save(arrays))
    described = Card(
        method=method,
        seed=seed,
        vectors=setup.vectors.source,
        trained_on=about,
        history=history,
        weights_sha256=digest(weights),
        device=environment.device,
        temperature=temperature,
        libraries=loaded_libraries(),
    )
    write_json(card, described.model_dump())


def _as_run(method: Method, device: str) -> Method:
    """With the precision that `auto` means on this machine."""
    if method.settings.get("precision") != "auto":
        return method
    from factmask.hardware import torch_device, training_dtype  # the baselines need no torch

    precision = str(training_dtype("auto", torch_device(device))).removeprefix("torch.")
    return Method(model=method.model, settings=method.settings | {"precision": precision})
