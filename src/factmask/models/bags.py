"""Pairs as bags of tokens, for models that ignore word order."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import numpy.typing as npt
import polars as pl

from factmask.models.token_runs import END, Indices, numbered, padded_positions


@dataclass(frozen=True)
class Bags:
    """Each distinct text is a run of its distinct tokens, with how often each occurs."""

    vocabulary: list[str]  # in lower case
    tokens: npt.NDArray[np.int32]  # all runs, as indices into the vocabulary
    counts: npt.NDArray[np.float32]
    starts: Indices  # (pairs, 2): where the runs of the claim and the evidence start
    lengths: Indices  # (pairs, 2)

    @classmethod
    def of(cls, pairs: pl.DataFrame) -> Self:
        sides = pl.concat([pairs["claim"], pairs["evidence"]])
        texts = sides.unique(maintain_order=True)
        text_of_side = sides.replace_strict(texts, pl.int_range(len(texts), eager=True)).to_numpy()
        vocabulary = {END: 0}
        runs = numbered(texts, vocabulary, lambda tokens: tokens.str.to_lowercase())
        chunks = [_count(*run) for run in runs]
        tokens, counts, lengths = map(np.concatenate, zip(*chunks, strict=True))
        of_pair = text_of_side.astype(np.int64).reshape(2, -1).T
        starts = np.cumsum(lengths) - lengths
        return cls(list(vocabulary), tokens, counts, starts[of_pair], lengths[of_pair])

    def __len__(self) -> int:
        return len(self.starts)

    def newest_tokens(self, side: int) -> npt.NDArray[np.int32]:
        """Each text's last token to enter the vocabulary. It tells texts apart under any mask."""
        return self.tokens[self.starts[:, side] + self.lengths[:, side] - 1]

    def padded(self, pairs: Indices, side: int) -> tuple[Indices, npt.NDArray[np.float32]]:
        """(pairs, slots): tokens and counts of the claim (0) or evidence (1). Padding counts 0."""
        positions, present = padded_positions(self.starts[pairs, side], self.lengths[pairs, side])
        return self.tokens[positions].astype(np.int64), self.counts[positions] * present


def _count(
    tokens: Indices, texts: Indices
) -> tuple[npt.NDArray[np.int32], npt.NDArray[np.float32], Indices]:
    """Each text's distinct tokens, their counts, and how many there are."""
    keys, counts = np.unique(texts << 32 | tokens, return_counts=True)
    return keys.astype(np.int32), counts.astype(np.float32), np.bincount(keys >> 32)
