"""A frozen vector for any token: pretrained for words, pseudo-pretrained for tags."""

import re
from collections.abc import Container, Sequence

import numpy as np

from factmask.datasets.sampling import draw
from factmask.masking.shared.tags import TAG_MARK, tag
from factmask.vectors.noise import TAG_NOISE
from factmask.vectors.store import GLOVE_SCALE, Matrix, Vectors

_UNKNOWN = tag("@unknown")
_OVERLAP_ID = re.compile(r"-[ce][0-9]+$")
_PLAIN_PUNCTUATION = str.maketrans("‘’“”", "''\"\"")
# Tag types that are not words themselves.
_ROOT_WORDS = {
    "misc": "miscellaneous",
    "tops": "entity",
    "gpe": "country",
    "loc": "location",
    "fac": "facility",
    "org": "organization",
    "norp": "nationality",
    "cardinal": "number",
    "work_of_art": "artwork",
}


def embed(
    tokens: Sequence[str],
    vectors: Vectors,
    seed: int,
    vocabulary: Container[str] | None = None,
    tag_noise: float = TAG_NOISE,
) -> Matrix:
    """(tokens, dimensions), for lower-case tokens.

    A tag is its root word plus noise, and a word without a pretrained vector is noise alone. The
    noise depends only on the token and the seed. Words outside `vocabulary` share one vector.
    """
    if vocabulary is not None:
        tokens = [t if t in vocabulary or t.startswith(TAG_MARK) else _UNKNOWN for t in tokens]
    roots = [root_word(token) for token in tokens]
    rows = vectors.rows(roots)
    matrix = vectors.matrix[rows]
    size = matrix.shape[1]
    for index in np.flatnonzero(rows < 0).tolist():
        matrix[index] = GLOVE_SCALE * _noise("word", roots[index], seed, size)
    for index, token in enumerate(tokens):
        if token.startswith(TAG_MARK):
            matrix[index] += tag_noise * _noise("tag", token, seed, size)
    return matrix


def root_word(token: str) -> str:
    if not token.startswith(TAG_MARK):
        return token if token.isascii() else token.translate(_PLAIN_PUNCTUATION)
    kind = _OVERLAP_ID.sub("", token.removeprefix(TAG_MARK))
    return _ROOT_WORDS.get(kind, kind)


def _noise(purpose: str, token: str, seed: int, size: int) -> Matrix:
    return np.random.default_rng(draw(f"{purpose} {seed}", token)).standard_normal(size, np.float32)
