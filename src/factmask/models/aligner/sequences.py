"""Pairs as sequences of tokens, with what is known of each token."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import numpy.typing as npt
import polars as pl
import torch
from torch import Tensor
from wordfreq import get_frequency_dict

from factmask.masking.shared.word_lists import NEGATIONS
from factmask.masking.tokens.layers import lemma_of, word_of
from factmask.masking.tokens.words import shape_of
from factmask.models.interface import Setup
from factmask.models.token_runs import END, Indices, numbered, padded_positions
from factmask.vectors.embedding import embed
from factmask.vectors.opposites import poles

LONGEST_CLAIM = 512  # tokens; the rest is not read
TRAITS = 6


@dataclass(frozen=True)
class Sequences:
    vocabulary: list[str]  # as spelled, with their lemmas; the first is padding
    tokens: npt.NDArray[np.int32]  # all texts, as indices into the vocabulary
    starts: Indices  # (pairs, 2): of the claim and the evidence
    lengths: Indices  # (pairs, 2)

    @classmethod
    def of(cls, pairs: pl.DataFrame) -> Self:
        vocabulary = {"": 0}
        runs = numbered(pl.concat([pairs["claim"], pairs["evidence"]]), vocabulary)
        chunks = [(tokens.astype(np.int32), np.bincount(texts)) for tokens, texts in runs]
        tokens, lengths = map(np.concatenate, zip(*chunks, strict=True))
        starts, lengths = (v.reshape(2, -1).T for v in (np.cumsum(lengths) - lengths, lengths))
        lengths[:, 0] = np.minimum(lengths[:, 0], LONGEST_CLAIM)
        return cls(list(vocabulary), tokens, starts, lengths)

    def padded(self, pairs: Indices, side: int) -> Indices:
        """(pairs, slots): the claim's (0) or the evidence's (1) tokens, then zeros."""
        positions, present = padded_positions(self.starts[pairs, side], self.lengths[pairs, side])
        return self.tokens[positions].astype(np.int64) * present


class Lexicon(NamedTuple):
    """A row for each token of a vocabulary."""

    words: Tensor  # equal for tokens that differ only in case
    lemmas: Tensor
    poles: Tensor  # as `opposites.poles` gives them, or 0
    traits: Tensor  # (tokens, TRAITS); the first is a content word's rarity, or 0
    vectors: Tensor  # of length 1, and zero for padding

    @classmethod
    def of(cls, vocabulary: list[str], setup: Setup, device: torch.device) -> Self:
        words = list(map(word_of, vocabulary))
        lower = [word.lower() for word in words]
        vectors = torch.from_numpy(embed(lower, setup.vectors, setup.seed))
        vectors[0] = 0
        columns = (
            _keys(lower),
            _keys(map(lemma_of, vocabulary)),
            torch.tensor([poles().get(word, 0) for word in lower]).float(),
            torch.tensor(list(map(_traits, words)), dtype=torch.float32),
            torch.nn.functional.normalize(vectors),
        )
        return cls(*(column.to(device) for column in columns))


def _keys(keys: Iterable[str]) -> Tensor:
    """In float32, which holds whole numbers exactly up to 16 million."""
    numbers: dict[str, int] = {}
    return torch.tensor([numbers.setdefault(key, len(numbers)) for key in keys]).float()


def _traits(token: str) -> tuple[float, ...]:
    if token in ("", END):
        return (0,) * TRAITS
    word, shape = token.lower(), shape_of(token)
    is_mark = not any(map(str.isalnum, token))
    kinds = bool(shape), shape == "name", shape == "number", word in NEGATIONS, is_mark
    return _rarity(word) if shape else 0, *kinds


def _rarity(word: str) -> float:
    """In English at large, since what is rare in one domain is common in another. At most 1."""
    per_billion = 1e9 * get_frequency_dict("en", "small").get(word, 0)
    return min(1, max(0.1, (6.5 - math.log10(per_billion or 1)) / 3.5))
