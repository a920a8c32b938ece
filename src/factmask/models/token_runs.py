"""Many texts as one array of token numbers, and batches of them."""

from collections import defaultdict
from collections.abc import Callable, Iterator

import numpy as np
import numpy.typing as npt
import polars as pl
import pyarrow.compute as pc

from factmask.masking.shared.tags import tag

END = tag("@end")  # closes every text, so that none is empty
_TEXTS_PER_CHUNK = 2_000
_LENGTH_NOISE = 0.1

Indices = npt.NDArray[np.int64]


def numbered(
    texts: pl.Series,
    vocabulary: dict[str, int],
    spell: Callable[[pl.Series], pl.Series] = lambda tokens: tokens,
) -> Iterator[tuple[Indices, Indices]]:
    """By chunk: each token's number, and its text's place in the chunk. New tokens get numbers."""
    for start in range(0, max(len(texts), 1), _TEXTS_PER_CHUNK):
        closed = (texts.slice(start, _TEXTS_PER_CHUNK) + f" {END}").str.strip_prefix(" ")
        split = pc.split_pattern(closed.to_arrow(), " ")
        spellings = split.flatten().dictionary_encode()
        words = spell(pl.Series(spellings.dictionary)).to_list()
        ids = np.array([vocabulary.setdefault(word, len(vocabulary)) for word in words], np.int64)
        places = spellings.indices, split.value_parent_indices()  # Arrow's `to_numpy` loads pandas
        spelling, text = (pl.Series(column).to_numpy() for column in places)
        yield ids[spelling], text


def padded_positions(starts: Indices, lengths: Indices) -> tuple[Indices, npt.NDArray[np.bool_]]:
    """(runs, slots): where each slot's token is, and whether it is not padding."""
    slots = np.arange(round_up(int(lengths.max())))
    return starts[:, None] + np.minimum(slots, lengths[:, None] - 1), slots < lengths[:, None]


def round_up(size: int) -> int:
    """One of eight sizes per doubling: torch compiles a kernel for each shape that it meets."""
    return size + -size % max(4, 1 << size.bit_length() >> 4)


def roughly_sorted(lengths: Indices, random: np.random.Generator) -> Indices:
    """Their order from short to long, with noise, so that each epoch has other batches."""
    noise = random.uniform(1 - _LENGTH_NOISE, 1 + _LENGTH_NOISE, len(lengths))
    return np.argsort(lengths * noise, kind="stable")


def same_shapes(lengths: Indices, slots: int) -> Iterator[Indices]:
    """Batches of about that many slots, whose rows of `lengths` round up to the same sizes."""
    groups = defaultdict(list)
    for pair, sizes in enumerate(lengths.tolist()):
        groups[tuple(map(round_up, sizes))].append(pair)
    for shape, group in groups.items():
        size = max(1, slots // sum(shape))
        yield from (np.array(group[start : start + size]) for start in range(0, len(group), size))
