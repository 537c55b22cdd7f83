"""Support vector regression on one feature, for the labs of notebook 14."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np


class Tube(NamedTuple):
    predict: Callable[[np.ndarray], np.ndarray]
    beta: np.ndarray  # α − α*, for each point
    b: float


def loss(residuals: np.ndarray, epsilon: float) -> np.ndarray:
    return np.maximum(0, abs(residuals) - epsilon)


def fit(points: np.ndarray, C: float, epsilon: float, gamma: float | None = None) -> Tube:
    """The optimum for rows (x, y): a line, or with `gamma` an RBF curve."""
    return _cached_fit(tuple(map(tuple, points.tolist())), C, epsilon, gamma)


@lru_cache(maxsize=128)
def _cached_fit(points: tuple, C: float, epsilon: float, gamma: float | None) -> Tube:
    # SMO puts a multiplier exactly at 0 or C, and is several times quicker than cvxpy in a drag.
    from sklearn.svm import SVR

    x, y = np.transpose(points)
    kernel = {"kernel": "linear"} if gamma is None else {"gamma": gamma}
    model = SVR(C=C, epsilon=epsilon, tol=1e-6, max_iter=10**6, **kernel).fit(x[:, None], y)
    b = float(model.intercept_[0])
    beta = np.zeros(len(x))
    beta[model.support_] = model.dual_coef_[0]

    def predict(z: np.ndarray) -> np.ndarray:
        K = np.outer(z, x) if gamma is None else np.exp(-gamma * (z[:, None] - x) ** 2)
        return K @ beta + b

    return Tube(predict, beta, b)
