"""Parquet files with a declared schema and a format version: what stages hand each other."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl
import pyarrow.parquet as pq

from factmask.errors import InputError
from factmask.files import atomic

_METADATA_KEY = "factmask"


def check_version(path: Path, found: int, newest: int) -> None:
    if found > newest:
        raise InputError(
            path, None, f"has format version {found}, but {newest} is the newest that this "
            "release reads. Upgrade factmask."
        )  # fmt: skip


@dataclass(frozen=True)
class Format:
    name: str
    version: int
    schema: Mapping[str, Any]

    def frame(self, data: Any) -> pl.DataFrame:
        """A frame of this format from rows or from a mapping of columns."""
        orient = None if isinstance(data, Mapping) else "row"
        return pl.DataFrame(data, schema=self.schema, orient=orient)  # type: ignore[arg-type]

    def write(
        self, path: Path, frames: pl.DataFrame | Iterable[pl.DataFrame], **about: Any
    ) -> None:
        """Write one frame or a stream of them. `about` says what the rows were made from."""
        header = json.dumps({"format": self.name, "version": self.version, "about": about})
        schema = self.frame([]).to_arrow().schema.with_metadata({_METADATA_KEY: header})
        with atomic(path) as partial, pq.ParquetWriter(partial, schema, compression="zstd") as file:
            for frame in [frames] if isinstance(frames, pl.DataFrame) else frames:
                columns = (pl.col(name).cast(dtype) for name, dtype in self.schema.items())
                file.write_table(frame.select(columns).to_arrow())

    def about(self, path: Path) -> dict[str, Any]:
        """What `write` was told, after checking that the file is of this format."""
        try:
            header = json.loads(pl.read_parquet_metadata(path).get(_METADATA_KEY, "{}"))
        except pl.exceptions.PolarsError:
            header = {}
        if header.get("format") != self.name:
            raise InputError(
                path, None, f"is not a factmask {self.name} file. Delete it and run the workflow."
            )
        check_version(path, header["version"], self.version)
        return dict(header["about"])

    def scan(self, *paths: Path) -> pl.LazyFrame:
        for path in paths:
            self.about(path)
        # A column that a later version added is empty in the files of earlier ones.
        return pl.scan_parquet(
            list(paths), glob=False, schema=dict(self.schema), missing_columns="insert"
        )

    def batches(self, paths: Iterable[Path], rows: int) -> Iterator[pl.DataFrame]:
        for path in paths:
            count = self.scan(path).select(pl.len()).collect().item()
            yield from (self.scan(path).slice(n, rows).collect() for n in range(0, count, rows))

    def read(self, *paths: Path) -> pl.DataFrame:
        return self.scan(*paths).collect()
