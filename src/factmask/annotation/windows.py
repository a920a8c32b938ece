"""The annotations that each window of pairs needs, without ever holding all of them."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Final

import polars as pl
import pyarrow.parquet as pq

from factmask.storage import Format

_TEXTS_PER_BATCH = 20_000
_SIDES: Final = ("left", "right")


def by_window(
    layout: Format, files: Sequence[Path], needed: Sequence[pl.Series], scratch: Path
) -> Iterator[pl.DataFrame]:
    """For each series of text ids, at least their rows. One pass deals those out to files."""
    if len(needed) < 2:
        yield layout.read(*files)
        return
    wanted = (
        pl.concat(ids.to_frame("text_id").with_columns(window=n) for n, ids in enumerate(needed))
        .drop_nulls()
        .sort("text_id")
    )
    scratch.mkdir(parents=True, exist_ok=True)
    paths = [scratch / f"{layout.name}-{n}.parquet" for n in range(len(needed))]
    schema = layout.frame([]).to_arrow().schema
    with ExitStack() as stack:
        writers = [stack.enter_context(pq.ParquetWriter(path, schema)) for path in paths]
        for batch in layout.batches(files, _TEXTS_PER_BATCH):
            ends = (wanted["text_id"].search_sorted(batch["text_id"], side) for side in _SIDES)
            rows = pl.int_ranges(*ends, eager=True).explode().drop_nulls()
            dealt = batch.join(wanted[rows], on="text_id")
            parts = dealt.partition_by("window", include_key=False, as_dict=True)
            for (window,), part in parts.items():
                writers[window].write_table(part.to_arrow())
    yield from (pl.read_parquet(path, glob=False) for path in paths)
