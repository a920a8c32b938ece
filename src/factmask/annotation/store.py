"""Annotations in Parquet."""

from collections.abc import Iterable, Sequence
from itertools import pairwise, repeat
from typing import Any

import polars as pl
import pyarrow as pa

from factmask.annotation.text import Span, Text
from factmask.storage import Format

_SPANS = pl.List(pl.Struct({"start": pl.UInt32, "end": pl.UInt32, "label": pl.String}))
_STRINGS = pl.List(pl.String)

ANNOTATIONS = Format(
    "annotations",
    1,
    {
        "text_id": pl.UInt32,
        "tokens": _STRINGS,
        "lemmas": _STRINGS,
        "pos": _STRINGS,
        "sentence_starts": pl.List(pl.UInt32),
        "entities": _SPANS,
    },
)
SUPERSENSES = Format("supersenses", 1, {"text_id": pl.UInt32, "supersenses": _SPANS})


def to_frame(layout: Format, text_ids: Iterable[int], texts: Sequence[Text]) -> pl.DataFrame:
    """The texts' fields that the format holds."""
    columns = {name: [getattr(text, name) for text in texts] for name in list(layout.schema)[1:]}
    schema = layout.frame([]).to_arrow().schema  # Arrow builds nested lists faster than Polars
    return pl.DataFrame(pa.table({"text_id": list(text_ids), **columns}, schema=schema))


def to_texts(frame: pl.DataFrame) -> list[Text]:
    """Texts from rows of ANNOTATIONS, with SUPERSENSES joined in or without."""
    plain = [_lists(frame[name]) for name in ("tokens", "lemmas", "pos", "sentence_starts")]
    spans = [_spans(frame[name]) for name in ("entities", "supersenses") if name in frame]
    return list(map(Text, *plain, *spans))


def _spans(column: pl.Series) -> list[list[Span]]:
    flat = column.filter(column.list.len() > 0).explode().struct
    fields = zip(*(flat.field(name).to_list() for name in Span._fields), strict=True)
    return _cut(list(map(tuple.__new__, repeat(Span), fields)), column)  # Span() is slow


def _lists(column: pl.Series) -> list[list[Any]]:
    return _cut(column.filter(column.list.len() > 0).explode().to_list(), column)


def _cut(values: list[Any], column: pl.Series) -> list[list[Any]]:
    """Polars converts one flat column much faster than many short lists."""
    bounds = [0, *column.list.len().cum_sum().to_list()]
    return [values[start:end] for start, end in pairwise(bounds)]
