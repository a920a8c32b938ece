"""Settings of the statistics and analyses."""

from factmask.settings import StrictSettings


class AnalysisSettings(StrictSettings):
    pass
