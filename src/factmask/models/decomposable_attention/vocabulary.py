"""The words that a model knows, and their vectors."""

import numpy as np

from factmask.models.bags import Bags
from factmask.models.interface import Setup, Weights
from factmask.vectors.embedding import embed
from factmask.vectors.store import Matrix

Vocabulary = set[str] | None  # None means any word

_NAME = "vocabulary"  # among the weights: the source's words in UTF-8, one to a line


def as_weights(vocabulary: Vocabulary) -> Weights:
    if vocabulary is None:
        return {}
    return {_NAME: np.frombuffer("\n".join(sorted(vocabulary)).encode(), np.uint8)}


def vocabulary_of(weights: Weights) -> Vocabulary:
    return set(weights[_NAME].tobytes().decode().split("\n")) if _NAME in weights else None


def vectors_of(bags: Bags, setup: Setup, vocabulary: Vocabulary) -> Matrix:
    """A row for each token of the bags."""
    return embed(bags.vocabulary, setup.vectors, setup.seed, vocabulary, setup.settings.tag_noise)
