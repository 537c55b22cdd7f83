"""Fits and lines: solving each problem once, placing a line by hand, and counting its errors."""

import math
from collections import deque
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from svmviz import Line, Solution
from svmviz.svm.gram import Kernel
from svmviz.svm.kkt import conditions as conditions
from svmviz.svm.solve import refit

Data = tuple[np.ndarray, np.ndarray]  # X and y

# A drag starts from the fit of a moment before, which changes the time and never the answer.
_latest: deque[Solution] = deque(maxlen=4)


def fit_of(
    X: ArrayLike, y: ArrayLike, C: float = math.inf, kernel: Kernel | None = None
) -> Solution:
    """The soft margin, or with no C the hard one. A problem met lately is not solved again."""
    rows = tuple(map(tuple, np.asarray(X).tolist()))
    return _cached_fit(rows, tuple(np.asarray(y).tolist()), C, kernel)


@lru_cache(maxsize=256)
def _cached_fit(X: tuple, y: tuple, C: float, kernel: Kernel | None) -> Solution:
    last = next((fit for fit in _latest if (fit.C, len(fit.y)) == (C, len(y))), None)
    if last:
        _latest.remove(last)
    fit = refit(last, X, y, C, kernel=kernel)
    _latest.appendleft(fit)
    return fit


def mistakes(model: Line | Solution, X: ArrayLike, y: ArrayLike) -> np.ndarray:
    """Which rows are predicted wrongly. A tie, f = 0, predicts +1."""
    return model.predict(X) != np.asarray(y)


def errors(model: Line | Solution, X: ArrayLike, y: ArrayLike) -> int:
    return int(mistakes(model, X, y).sum())


def hinge(m: ArrayLike) -> np.ndarray:
    """max(0, 1 − m): the slack that the soft margin pays for."""
    return np.maximum(0.0, 1 - np.asarray(m, float))


def perpendicular(v: np.ndarray) -> np.ndarray:
    """The unit vector that is a quarter turn anticlockwise from v."""
    return np.array([-v[1], v[0]]) / np.hypot(*v)


def line_through(grips: np.ndarray, X: ArrayLike | None = None, y: ArrayLike = ()) -> Line:
    """The line through two grips, with ‖w‖ = 1.

    w points to the left of the way from the first grip to the second. Given data with y as ±1,
    it points whichever way gets more of them right.
    """
    start, end = grips
    if np.array_equal(start, end):
        raise ValueError("The two green grips are in one place. Move them apart to make a line.")
    w = perpendicular(end - start)
    if X is not None and np.sum(np.sign((np.asarray(X) - start) @ w) * y) < 0:
        w = -w
    return Line(w, -w @ start)
