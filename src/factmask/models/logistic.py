"""Logistic regression over the stances, for the baselines."""

import numpy as np
import numpy.typing as npt
from scipy.sparse import csr_array
from scipy.special import softmax

from factmask.datasets.labels import STANCES, stance_sets
from factmask.datasets.pairs import weights_of
from factmask.models.interface import History, Task, Weights

_MAX_ITERATIONS = 300


def probabilities(weights: Weights, features: csr_array) -> npt.NDArray[np.float32]:
    """(pairs, stances)"""
    return np.asarray(softmax(features @ weights["slopes"] + weights["bias"], axis=1), np.float32)


def fit(task: Task, train: csr_array, dev: csr_array, penalty: float) -> tuple[Weights, History]:
    """Minimise the summed loss plus `penalty` / 2 times the squared weights. Nothing is random.

    The penalty covers the bias, which stays finite even for a stance that never occurs.
    """
    from scipy.optimize import minimize  # slow to import, and prediction does without it

    allowed = stance_sets(task.train["label"].to_list())
    counts = weights_of(task.train).to_numpy()[:, None]

    def unpack(flat: npt.NDArray[np.float64]) -> Weights:
        rows = flat.reshape(-1, len(STANCES))
        return {"bias": rows[0], "slopes": rows[1:]}

    def objective(flat: npt.NDArray[np.float64]) -> tuple[float, npt.NDArray[np.float64]]:
        weights = unpack(flat)
        predicted = softmax(train @ weights["slopes"] + weights["bias"], axis=1)
        right = np.maximum(predicted, np.finfo(float).tiny) * allowed
        likelihood = right.sum(axis=1, keepdims=True)
        error = counts * (predicted - right / likelihood)
        gradient = np.vstack([error.sum(axis=0), train.T @ error]).ravel() + penalty * flat
        loss = penalty / 2 * flat @ flat - (counts * np.log(likelihood)).sum()
        return loss / len(allowed), gradient / len(allowed)

    start = np.zeros((train.shape[1] + 1) * len(STANCES))
    options = {"maxiter": _MAX_ITERATIONS, "ftol": 1e-6}
    found = minimize(objective, start, jac=True, method="L-BFGS-B", options=options)
    weights = {name: value.astype(np.float32) for name, value in unpack(found.x).items()}
    score = task.dev_score(probabilities(weights, dev))
    return weights, [task.epoch_entry(1, float(found.fun), score)]
