"""What a number can count."""

from enum import IntEnum
from typing import NamedTuple

UNBOUNDED = 1e30
_DAY = 1 / 365
SCALES = {  # in years, metres and kilograms
    **{"century": 100, "decade": 10, "year": 1, "month": 1 / 12, "fortnight": 14 * _DAY},
    **{"week": 7 * _DAY, "day": _DAY, "hour": _DAY / 24, "minute": _DAY / 1440},
    **dict.fromkeys(("kilometre", "kilometer", "km", "tonne"), 1000),
}


class QuantityUnit(IntEnum):
    AMOUNT = 1
    PERCENT = 2
    RANK = 3
    YEAR = 4
    MONTH = 5
    DAY = 6
    WEEKDAY = 7
    SEASON = 8
    TIME_OF_DAY = 9


class QuantityKind(IntEnum):
    """Quantities of one kind can be set against each other."""

    PLAIN = 1
    DATE = 2
    DURATION = 3


class Quantity(NamedTuple):
    start: int
    end: int
    unit: QuantityUnit
    value: float
