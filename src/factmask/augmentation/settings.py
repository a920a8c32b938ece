"""Which controls a method has. By default it has none."""

from typing import ClassVar, Literal

from pydantic import Field, NonNegativeInt, PositiveInt

from factmask.settings import StrictSettings

Edit = Literal["swap", "opposite", "negation", "hedge", "pronoun", "composed"]


class Controls(StrictSettings):
    network_reads_layers: ClassVar[bool] = False

    subsample: PositiveInt | None = None  # training pairs; dev pairs shrink by the same share
    class_balance: float = Field(0.0, ge=0, le=1)  # a pair weighs its label's count ** -this
    synthetic_pairs: NonNegativeInt = 0
    omit_edits: list[Edit] = Field([])  # from the synthetic pairs
    distractors: int = Field(0, ge=0, le=100)  # the most sentences added to one evidence
    evidence_sentences: PositiveInt | None = None  # the only control that prediction has too

    @property
    def layers(self) -> frozenset[str]:
        by_sentence = self.synthetic_pairs or self.distractors or self.evidence_sentences
        return frozenset(
            {"sentences", "lemmas"} if by_sentence or self.network_reads_layers else ()
        )
