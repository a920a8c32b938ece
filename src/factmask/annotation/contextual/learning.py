"""Fitting the weights, by Adagrad on the log-likelihood of the right options.

Every operation is one that IEEE 754 rounds exactly, in a fixed order, and the result is integers.
So every machine gets the same weights.
"""

import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from factmask.annotation.contextual.features import BITS, NO_SENSE, Features
from factmask.annotation.contextual.units import Unit, Units
from factmask.annotation.text import Text

_EPOCHS = 3
_RATE = 0.012
_DAMPING = 0.02
_SENTENCES_PER_CHUNK = 2_000
_UNITS_PER_BATCH = 200
_SCALE = 1_000  # of the integer weights

Weights = NDArray[np.int16]


class _Batch(NamedTuple):
    features: NDArray[np.uint32]
    counts: NDArray[np.intp]
    is_right: NDArray[np.bool_]


def fit(units: Units, complete: Sequence[Text], verbs_only: Sequence[Text]) -> Weights:
    """From sentences with their right supersenses, and sentences with those of their verbs."""
    examples = [(text, _examples(units, text, False)) for text in complete]
    examples += [(text, _examples(units, text, True)) for text in verbs_only]
    mixed = [examples[n] for n in _shuffled(len(examples), 0) if examples[n][1]]
    batches = list(_batches(Features(units), mixed))
    weights, squares = np.zeros(1 << BITS), np.full(1 << BITS, _DAMPING)
    for epoch in range(_EPOCHS):
        for number in _shuffled(len(batches), epoch):
            features, counts, is_right = batches[number]
            indices = features.ravel().astype(np.intp)
            rows = np.repeat(np.arange(len(features)), features.shape[1])
            scores = np.bincount(rows, weights[indices]).astype(np.float64)
            errors = _softmax(scores, counts) - is_right
            gradient = errors[rows]
            np.add.at(squares, indices, gradient * gradient)
            np.subtract.at(weights, indices, _RATE * gradient / np.sqrt(squares[indices]))
    return np.rint(weights * _SCALE).astype(np.int16)


def _examples(units: Units, text: Text, verbs_only: bool) -> list[tuple[Unit, str]]:
    """Each unit with its right option. A unit that a right one would hide teaches nothing."""
    right = {(start, end): label for start, end, label in text.supersenses}
    found = [(unit, right.get(unit[:2], NO_SENSE)) for unit in units.find(text)]
    reached = [unit for unit, label in found if label in unit.senses]
    hider = {index: unit for unit in reached for index in range(unit.start, unit.end)}
    return [
        (unit, label)
        for unit, label in found
        if (label in unit.senses or not label)
        and (not verbs_only or unit.senses[0].startswith("verb."))
        and (label or not (other := hider.get(unit.start)) or unit.end > other.end)
    ]


def _batches(
    features: Features, examples: Sequence[tuple[Text, list[tuple[Unit, str]]]]
) -> Iterator[_Batch]:
    for first in range(0, len(examples), _SENTENCES_PER_CHUNK):
        texts, labelled = zip(*examples[first : first + _SENTENCES_PER_CHUNK], strict=True)
        options = features.of(texts, [[unit for unit, _ in part] for part in labelled])
        right = np.repeat([label for part in labelled for _, label in part], options.counts)
        cuts = np.arange(_UNITS_PER_BATCH, len(options.counts), _UNITS_PER_BATCH)
        row_cuts = np.cumsum(options.counts)[cuts - 1]
        yield from map(
            _Batch,
            np.split(options.features, row_cuts),
            np.split(options.counts, cuts),
            np.split(right == np.array(options.labels), row_cuts),
        )


def _softmax(scores: NDArray[np.float64], counts: NDArray[np.intp]) -> NDArray[np.float64]:
    unit = np.repeat(np.arange(len(counts)), counts)
    best = np.maximum.reduceat(scores, np.cumsum(counts) - counts)
    odds = 1 + (scores - best[unit]) / 1024
    for _ in range(10):  # exp(x) as (1 + x / 1024) ** 1024: NumPy's own differs by processor
        odds *= odds
    return odds / np.bincount(unit, odds)[unit]


def _shuffled(count: int, seed: int) -> list[int]:
    """An order that no release of a random generator changes."""
    return sorted(range(count), key=lambda n: zlib.crc32(f"{n * 7919} {seed} {n}".encode()))
