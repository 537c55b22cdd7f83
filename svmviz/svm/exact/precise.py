"""Long decimal arithmetic, for the few numbers that floats cannot decide.

A float is read as the decimal that it prints as, so 0.1 + 0.2 is 0.3 and typed ties stay ties.
"""

import math
from contextlib import AbstractContextManager
from decimal import Context, Decimal, localcontext
from typing import Any

import numpy as np

from svmviz.svm.tolerance import DUST, EPSILON, spread

DIGITS = 160
_WIDE = 100  # features
# Any, because NumPy's annotations do not admit Decimal, though its object arrays do.
ZERO: Any = Decimal(0)
ONE: Any = Decimal(1)


def arithmetic(digits: int = DIGITS) -> AbstractContextManager[Context]:
    """Compute with this many digits, in this thread, whatever the user's own settings are."""
    return localcontext(Context(prec=digits))


def decimals(values: np.ndarray) -> np.ndarray:
    if values.size > 10_000:
        distinct, which = np.unique(values, return_inverse=True)
        if len(distinct) < values.size / 2:  # as for pixels
            return decimals(distinct)[which].reshape(values.shape)
    flat = map(Decimal, map(repr, values.ravel().tolist()))
    return np.fromiter(flat, object, values.size).reshape(values.shape)


def chunks(rows: np.ndarray, d: int) -> list[np.ndarray]:
    """Row numbers in batches, since a Decimal takes 14 times the memory of a float."""
    size = 1 + 20_000 // d
    return [rows[start : start + size] for start in range(0, len(rows), size)]


def from_first(X: np.ndarray) -> np.ndarray:
    """Each row minus the first, with no digits lost to a large offset."""
    differences = X - X[0]
    for j in np.flatnonzero(abs(X[0]) > 10 * spread(X)):
        with arithmetic():
            differences[:, j] = decimals(X[:, j]) - decimals(X[:1, j])
    return differences


def estimate(
    X: np.ndarray, w: np.ndarray, offsets: tuple[Decimal, Decimal], positive: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """w·x + offsets[positive] for each row, in floats, and a bound on the error of each."""
    weights = w.astype(float)
    offset = np.where(positive, float(offsets[1]), float(offsets[0]))
    error = (len(w) + 4) * EPSILON * (abs(X) @ abs(weights) + abs(offset))
    return X @ weights + offset, error


def evaluate(
    X: np.ndarray,
    w: np.ndarray,
    offsets: tuple[Decimal, Decimal],
    positive: np.ndarray,
    negligible: float = 0.0,
) -> np.ndarray:
    """The same values, each right to 12 digits however much cancels, or 0 if negligible."""
    values, error = estimate(X, w, offsets, positive)
    if len(w) > _WIDE:
        # Most of that error is the sum's, and `fsum` makes none.
        terms = np.column_stack(
            [X * w.astype(float), np.array(offsets, float)[positive.astype(int)]]
        )
        values = np.array([math.fsum(row.tolist()) for row in terms])
        error *= 4 / (len(w) + 4)
    doubtful = np.flatnonzero((error > DUST * abs(values)) & (abs(values) + error > negligible))
    for rows in chunks(doubtful, len(w)):
        values[rows] = decimals(X[rows]) @ w + np.array(offsets)[positive[rows].astype(int)]
    values[abs(values) <= negligible] = 0
    return values
