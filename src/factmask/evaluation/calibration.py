"""Whether a verdict is right as often as its probability says."""

import numpy as np
import numpy.typing as npt
import polars as pl

Probabilities = npt.NDArray[np.float32]  # (pairs, labels)

_TEMPERATURES = sorted(np.geomspace(0.25, 64, 161).round(3).tolist(), key=lambda t: max(t, 1 / t))
_BINS = 10


def tempered(probabilities: Probabilities, temperature: float | None) -> Probabilities:
    """Above 1 it makes them less sure. It changes no verdict."""
    if temperature is None:
        return probabilities
    powers = (probabilities / probabilities.max(axis=1, keepdims=True)) ** (1 / temperature)
    return np.asarray(powers / powers.sum(axis=1, keepdims=True), np.float32)


def best_temperature(
    probabilities: Probabilities, gold: npt.NDArray[np.int64], weights: npt.NDArray[np.float64]
) -> float:
    """By likelihood; in a tie, the nearest to 1.

    Labels are smoothed by one pair's worth, so that a few right answers prove little.
    """
    target = np.eye(probabilities.shape[1])[gold] + 1 / len(gold)

    def loss(temperature: float) -> float:
        logs = np.log(np.maximum(tempered(probabilities, temperature), 1e-30))
        return float(-weights @ (target * logs).sum(axis=1))

    return float(min(_TEMPERATURES, key=loss))


def reliability(probabilities: Probabilities, gold: npt.NDArray[np.int64]) -> pl.DataFrame:
    """By tenth of confidence: its `pairs`, and their `confidence` and `accuracy` in percent."""
    top, is_right = probabilities.max(axis=1).astype(float), probabilities.argmax(axis=1) == gold
    pairs = pl.DataFrame({"top": top, "right": is_right})
    bins = pairs.group_by(bin=(pl.col("top") * _BINS).floor().clip(0, _BINS - 1))
    found = bins.agg(
        pairs=pl.len(), confidence=100 * pl.mean("top"), accuracy=100 * pl.mean("right")
    )
    return found.sort("bin").drop("bin")


def calibration_error(bins: pl.DataFrame) -> float:
    """The mean gap between confidence and accuracy, in points."""
    return float(np.average((bins["confidence"] - bins["accuracy"]).abs(), weights=bins["pairs"]))
