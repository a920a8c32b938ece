"""Pairs as bags of tokens, for models that ignore word order."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
import numpy.typing as npt
import polars as pl
import pyarrow.compute as pc

from factmask.masking.shared.tags import tag

END = tag("@end")  # closes every text, so that none is empty
_TEXTS_PER_CHUNK = 2_000

Indices = npt.NDArray[np.int64]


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
        chunks = [
            _count(texts.slice(start, _TEXTS_PER_CHUNK), vocabulary)
            for start in range(0, max(len(texts), 1), _TEXTS_PER_CHUNK)
        ]
        tokens, counts, lengths = map(np.concatenate, zip(*chunks, strict=True))
        of_pair = text_of_side.astype(np.int64).reshape(2, -1).T
        starts = np.cumsum(lengths) - lengths
        return cls(list(vocabulary), tokens, counts, starts[of_pair], lengths[of_pair])

    def __len__(self) -> int:
        return len(self.starts)

    def padded(self, pairs: Indices, side: int) -> tuple[Indices, npt.NDArray[np.float32]]:
        """(pairs, slots): tokens and counts of the claim (0) or evidence (1). Padding counts 0."""
        lengths = self.lengths[pairs, side, None]
        slots = np.arange(round_up(int(lengths.max())))
        positions = self.starts[pairs, side, None] + np.minimum(slots, lengths - 1)
        return self.tokens[positions].astype(np.int64), self.counts[positions] * (slots < lengths)


def round_up(size: int) -> int:
    """One of eight sizes per doubling: torch compiles a kernel for each shape that it meets."""
    return size + -size % max(4, 1 << size.bit_length() >> 4)


def same_shapes(lengths: Indices, slots: int) -> Iterator[Indices]:
    """Batches of about that many slots, whose rows of `lengths` round up to the same sizes."""
    groups = defaultdict(list)
    for pair, sizes in enumerate(lengths.tolist()):
        groups[tuple(map(round_up, sizes))].append(pair)
    for shape, group in groups.items():
        size = max(1, slots // sum(shape))
        yield from (np.array(group[start : start + size]) for start in range(0, len(group), size))


def _count(
    texts: pl.Series, vocabulary: dict[str, int]
) -> tuple[npt.NDArray[np.int32], npt.NDArray[np.float32], Indices]:
    """Tokens, counts and run lengths of the texts. New tokens join the vocabulary."""
    closed = (texts + f" {END}").str.strip_prefix(" ")
    split = pc.split_pattern(closed.to_arrow(), " ")
    spellings = split.flatten().dictionary_encode()
    words = pl.Series(spellings.dictionary).str.to_lowercase().to_list()
    ids = np.array([vocabulary.setdefault(word, len(vocabulary)) for word in words], np.int64)
    keys = split.value_parent_indices().to_numpy() << 32 | ids[spellings.indices.to_numpy()]
    keys, counts = np.unique(keys, return_counts=True)
    return keys.astype(np.int32), counts.astype(np.float32), np.bincount(keys >> 32)
