"""Settings of the statistics and analyses."""

from typing import Annotated, Literal

from pydantic import Field, PositiveInt

from factmask.settings import StrictSettings

PAPER_METHOD = "da"
PLAIN = "lexicalized"  # the mask that changes nothing

_Text = Annotated[str, Field(max_length=10_000)]


class TransferRow(StrictSettings):
    """A row of transfer.csv."""

    method: str
    mask: str = PLAIN
    name: Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$")] | None = None

    @property
    def title(self) -> str:
        return self.name or self.method


class StatisticsSettings(StrictSettings):
    resamples: Annotated[int, Field(ge=100, le=100_000)] = 2_000
    confidence: Annotated[float, Field(ge=0.5, lt=1)] = 0.95  # tests are at 1 minus this


class AuditSettings(StrictSettings):
    top: PositiveInt = 5
    lengths: list[Annotated[int, Field(ge=1, le=5)]] = Field([1, 2], min_length=1)
    min_count: PositiveInt = 5
    phrases: list[str] = Field(["american author"])  # counted whatever their rank


class Table2Pair(StrictSettings):
    claim: _Text = "With Singapore Airlines, the Airbus A380 entered commercial service."
    evidence: _Text = (
        "The A380 made its first flight on 27 April 2005 and entered commercial service on "
        "25 October 2007 with Singapore Airlines."
    )


class Table3Column(StrictSettings):
    """What fills one column, if not the paper's method on the target's test split."""

    method: str = PAPER_METHOD
    scored_on: Literal["test", "dev"] = "test"


class AnalysisSettings(StrictSettings):
    transfer: list[TransferRow] = Field([TransferRow(method=PAPER_METHOD)], min_length=1)
    also_evaluate_on: list[str] | None = None  # None means the catalogue's harder sets
    statistics: StatisticsSettings = StatisticsSettings()
    audit: AuditSettings = AuditSettings()
    table2: Table2Pair = Table2Pair()
    examples_per_label: Annotated[int, Field(ge=1, le=500)] = 40
