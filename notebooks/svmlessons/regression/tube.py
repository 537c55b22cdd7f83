"""Support vector regression on one feature, for the labs of notebook 14."""

from collections.abc import Callable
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
    # SMO puts a multiplier exactly at 0 or C, and is several times quicker than cvxpy in a drag.
    from sklearn.svm import SVR

    x, y = points.T
    kernel = {"kernel": "linear"} if gamma is None else {"gamma": gamma}
    model = SVR(C=C, epsilon=epsilon, tol=1e-6, max_iter=10**6, **kernel).fit(x[:, None], y)
    beta = np.zeros(len(x))
    beta[model.support_] = model.dual_coef_[0]
    return Tube(lambda z: model.predict(z[:, None]), beta, float(model.intercept_[0]))
