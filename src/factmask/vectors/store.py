"""Pretrained word vectors, in a file that opens at once and is shared between jobs in memory."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import numpy.typing as npt
import polars as pl
import pyarrow as pa

from factmask.files import atomic
from factmask.sources.receipts import Receipt
from factmask.storage import check_version

FORMAT_VERSION = 1
GLOVE_SCALE = 0.38  # the root mean square of the components of GloVe 6B, 300d

Matrix = npt.NDArray[np.float32]


@dataclass(frozen=True)
class Vectors:
    words: pl.Series  # distinct, and in lower case
    matrix: Matrix  # (words, dimensions), on GloVe's scale
    source: Receipt

    def rows(self, words: Sequence[str]) -> npt.NDArray[np.int64]:
        """Each word's row in the matrix, or -1."""
        wanted = pl.DataFrame({"word": words}, schema={"word": pl.String})
        known = self.words.to_frame("word").with_row_index("row")
        found = wanted.join(known, on="word", how="left", maintain_order="left")
        return found["row"].cast(pl.Int64).fill_null(-1).to_numpy()

    def save(self, path: Path) -> None:
        header = json.dumps({"version": FORMAT_VERSION, "source": self.source.model_dump()})
        vectors = pa.FixedSizeListArray.from_arrays(self.matrix.ravel(), self.matrix.shape[1])
        columns = {"word": self.words.rechunk().to_arrow(), "vector": vectors}
        table = pa.table(columns, metadata={"factmask": header})
        with atomic(path) as partial, pa.ipc.new_file(partial, table.schema) as file:
            file.write_table(table)

    @classmethod
    def open(cls, path: Path) -> Self:
        batch = pa.ipc.open_file(pa.memory_map(str(path))).get_batch(0)
        header = json.loads(batch.schema.metadata[b"factmask"])
        check_version(path, header["version"], FORMAT_VERSION)
        values = batch["vector"].values.buffers()[1]  # `to_numpy` would import pandas
        shape = (len(batch), batch["vector"].type.list_size)
        matrix: Matrix = np.ndarray(shape, np.float32, values)
        return cls(pl.Series(batch["word"]), matrix, Receipt(**header["source"]))
