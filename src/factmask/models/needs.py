"""What a model asks of the workflow. Its `Settings` say it, so planning stays quick."""

from typing import ClassVar, NamedTuple

from factmask.settings import StrictSettings

HUB_PREFIX = "hf:"  # before the name of a Hugging Face classifier, which is used as it is
READY = "ready"  # the model that comes with the package


class Needs(NamedTuple):
    trainer: str | None = None  # a module of `training`; without one the model has its own `train`
    is_baseline: bool = False  # a bar for verifiers to clear, and no verifier to use
    gpu: bool = False  # whether it can use one
    megabytes: int = 4000  # to train one network
    # On one core, for a data set of FEVER's size. A scheduler is asked for more.
    minutes_per_epoch: float = 0
    minutes_to_predict: float = 0.2


class ModelSettings(StrictSettings):
    needs: ClassVar[Needs] = Needs(is_baseline=True)

    @property
    def layers(self) -> frozenset[str]:
        """What it reads of the annotation besides the tokens: see `masking.tokens.layers`."""
        return frozenset()
