"""The sets on which `ready` is chosen and fitted, and the config of the table of verifiers."""

from typing import Annotated, NamedTuple

from pydantic import Field, PositiveInt

from factmask.models.needs import HUB_PREFIX
from factmask.models.ready.settings import ENCODER
from factmask.settings import StrictSettings


class ChoiceSet(NamedTuple):
    splits: tuple[str, ...]
    pairs: int  # at most
    is_fitted: bool = True  # only where the licence asks for no more than credit


CHOICE_SETS = {
    "check_covid": ChoiceSet(("test",), 1_504),  # its only split
    "scifact": ChoiceSet(("train", "dev"), 888),
    "summedits": ChoiceSet(("dev",), 353),
    "arc": ChoiceSet(("dev",), 600),
    "counterfactual_snli": ChoiceSet(("dev",), 400, is_fitted=False),
}
FITTED = [name for name, chosen in CHOICE_SETS.items() if chosen.is_fitted]
# Ours were chosen or trained on these too, or a public model was.
SEEN = {*CHOICE_SETS, "fever", "fever_retrieved", "fnc", "symmetric"}

_SMALL = "cross-encoder/nli-deberta-v3-xsmall@a150876415327c80daeff35ca6f68f5ed8cf5c24"
_Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$")]
_OnTheHub = Annotated[str, Field(pattern=f"^{HUB_PREFIX}")]


class VerifierSettings(StrictSettings):
    domains: dict[str, PositiveInt] = Field(  # the test pairs of each, at most
        {
            "climate_fever": 600,
            "factcheck_bench": 600,
            "scifact": 200,
            "summedits": 200,
            "arc": 200,
            "fnc": 200,
            "fever": 300,
            "symmetric": 300,
            "counterfactual_snli": 300,
            "check_covid": 200,
        },
        min_length=1,
    )
    trained: list[str] = Field(["da", "robust"])
    trained_on: str = "fever"
    public: dict[_Name, _OnTheHub] = Field(  # the first is the reference
        {"base": HUB_PREFIX + ENCODER, "xsmall": HUB_PREFIX + _SMALL}, min_length=1
    )
    timed_pairs: PositiveInt = 10  # of each domain
