"""The sizes and scales that the solver takes, and which of them are large for cvxpy."""

import math
import numbers
from decimal import Decimal
from typing import Any

import numpy as np

from svmviz.svm.errors import UncertifiedError
from svmviz.svm.tolerance import spread

MAX_POINTS = 500_000
MAX_CELLS = 2_000_000
MAX_WORK = 40_000_000  # points × features × the smaller of the two
MAX_GRAM_POINTS = 5_000  # their Gram matrix takes 200 MB
MAX_GRAM_CELLS = 4_000_000
MAX_PATH_POINTS = 3_000
MAX_PATH_CELLS = 20_000
CVXPY_KERNEL_POINTS = 400  # with more, cvxpy takes seconds on the dual
ANY_WIDTH = 1_000  # cvxpy takes seconds on this many points, however many features they have
MAX_POLISH = 150_000_000  # features × the square of the number of points that fix the margin


def is_wide(X: np.ndarray) -> bool:
    """Whether the Gram matrix is a quicker way to a line than cvxpy."""
    return len(X) <= MAX_GRAM_POINTS and X.size * min(X.shape) > 2_000_000


def check_linear(n: int, d: int) -> None:
    through_gram = min(MAX_GRAM_POINTS, MAX_GRAM_CELLS // d)
    most = max(through_gram, min(MAX_POINTS, MAX_CELLS // d, MAX_WORK // d**2))
    if n > most:
        raise ValueError(
            f"{n:,} points by {d:,} features is too large: with that many features the solver "
            f"takes {most:,} points. Use fewer rows or columns, or scikit-learn's LinearSVC."
        )


def check_kernel(n: int, d: int) -> None:
    if n > MAX_GRAM_POINTS:
        raise ValueError(
            f"{n:,} points is too large: with a kernel the solver takes "
            f"{MAX_GRAM_POINTS:,} points. Use a sample of the rows, or scikit-learn's SVC."
        )


def check_path(n: int, d: int) -> None:
    if n > MAX_PATH_POINTS or n * d > MAX_PATH_CELLS:
        raise ValueError(
            f"{n:,} points by {d:,} features is too large for the exact path, which "
            f"takes at most {MAX_PATH_POINTS:,} points and {MAX_PATH_CELLS:,} numbers. Use a "
            "sample of the rows, or call soft_margin on a grid of C."
        )


def check_scale(X: np.ndarray) -> None:
    if abs(X).max() > 1e50 or 0 < spread(X).max() < 1e-50:
        raise ValueError("The features' scale is outside 1e-50 to 1e50. Change their units.")


def read_C(C: Any, *, hard: bool = False) -> float:
    """C as a positive float. It may be infinite only if `hard` allows it."""
    if isinstance(C, np.ndarray) and C.ndim == 0:
        C = C.item()
    if isinstance(C, bool) or not isinstance(C, numbers.Real | Decimal):
        raise ValueError(f"C={C!r} is not a number. Give one positive number, such as C=1.")
    try:
        value = float(C)
    except OverflowError:
        value = np.inf
    if not value > 0:
        raise ValueError(f"C must be positive, but C={C}. It is the price of slack: try C=1.")
    if value == np.inf and not hard:
        raise ValueError("C must be finite. For an infinite C, call hard_margin(X, y).")
    return value


def check_C(C: float) -> None:
    if math.isfinite(C) and not 1e-100 <= C <= 1e100:
        raise ValueError(
            f"C={C:g} is outside 1e-100 to 1e100. Choose a C nearer to 1, or call hard_margin."
        )


def check_long_decimals(X: np.ndarray, C: float, share: np.ndarray) -> None:
    """Where floats could not finish wide data, refuse what would take decimals many minutes."""
    n, d = X.shape
    free = min(np.count_nonzero((share > 0) & ((share < 1) | math.isinf(C))), d + 1)
    too_many_points = n > ANY_WIDTH and n * d**2 > MAX_WORK
    too_long_a_search = not share.any() and n * d * min(n, d) > MAX_WORK
    if too_many_points or too_long_a_search or free**2 * d > MAX_POLISH:
        raise UncertifiedError(
            f"Rounding hides which of these {n:,} points hold the margin, and with {d:,} features "
            "there are too many to settle it exactly. Standardise the features, use soft_margin "
            "with a C nearer to 1, or use fewer rows or columns."
        )
