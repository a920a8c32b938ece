"""Which controls a method has. By default it has none."""

from typing import Literal

from pydantic import Field, NonNegativeInt, PositiveInt

from factmask.settings import StrictSettings

Edit = Literal["swap", "opposite", "negation", "hedge", "pronoun"]


class Controls(StrictSettings):
    subsample: PositiveInt | None = None  # training pairs; dev pairs shrink by the same share
    class_balance: float = Field(0.0, ge=0, le=1)  # a pair weighs its label's count ** -this
    synthetic_pairs: NonNegativeInt = 0
    omit_edits: list[Edit] = Field([])  # from the synthetic pairs
    distractors: int = Field(0, ge=0, le=100)  # the most sentences added to one evidence
    evidence_sentences: PositiveInt | None = None  # the only control that prediction has too
