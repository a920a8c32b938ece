"""Data frames of pandas, Polars or Arrow. A frame comes back as it came, with its index."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import narwhals as nw
from narwhals.typing import IntoDataFrame, IntoDataFrameT

from factmask.errors import InputError, suggest


def columns_of(frame: IntoDataFrame) -> list[str]:
    return list(map(str, _opened(frame).columns))


def cells_of(frame: IntoDataFrame, name: str) -> list[Any]:
    """One column, with None for whatever is null."""
    if name not in (present := columns_of(frame)):
        raise InputError("frame", None, f"no column {name!r}. {suggest(name, present)}")
    column = _opened(frame).get_column(name)
    cells = zip(column.to_list(), column.is_null().to_list(), strict=True)
    return [None if is_null else cell for cell, is_null in cells]


def pairs_of(frame: IntoDataFrame, claim: str, evidence: str) -> Iterator[Any]:
    return zip(cells_of(frame, claim), cells_of(frame, evidence), strict=True)


def with_columns(
    frame: IntoDataFrameT,
    texts: Mapping[str, Sequence[Any]],
    numbers: Mapping[str, Sequence[Any]] = {},
    flags: Mapping[str, Sequence[Any]] = {},
) -> IntoDataFrameT:
    """New columns come in this order. Call it again for another."""
    opened = _opened(frame)
    typed = [(texts, nw.String()), (numbers, nw.Float64()), (flags, nw.Boolean())]
    added = (
        nw.new_series(name, values, dtype, backend=opened.implementation)
        for columns, dtype in typed
        for name, values in columns.items()
    )
    changed: IntoDataFrameT = opened.with_columns(added).to_native()
    return changed


def _opened(frame: IntoDataFrame) -> nw.DataFrame[Any]:
    try:
        return nw.from_native(frame, eager_only=True)
    except (TypeError, nw.exceptions.DuplicateError) as error:
        problem = f"is not a data frame in memory with distinct columns ({error})."
        raise InputError("frame", None, problem) from None
