"""Kernels for `kernel=`. Any function k(A, B) of A's rows against B's rows will do as well."""

import math
import numbers
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from svmviz.notation import number

__all__ = ["polynomial", "rbf"]

_SLOW = 100_000_000  # pairs of rows × features


@dataclass(frozen=True)
class _Rbf:
    gamma: float

    def __call__(self, A: ArrayLike, B: ArrayLike) -> np.ndarray:
        return np.exp(-self.gamma * _squared_distances(np.atleast_2d(A), np.atleast_2d(B)))

    def __repr__(self) -> str:
        return f"svmviz.kernels.rbf({self.gamma!r})"

    @property
    def caption(self) -> str:
        return f"RBF with γ = {number(self.gamma)}"


@dataclass(frozen=True)
class _Polynomial:
    degree: int
    coef0: float

    def __call__(self, A: ArrayLike, B: ArrayLike) -> np.ndarray:
        rows, columns = (np.atleast_2d(np.asarray(each, float)) for each in (A, B))
        return (rows @ columns.T + self.coef0) ** self.degree

    def __repr__(self) -> str:
        return f"svmviz.kernels.polynomial({self.degree}, coef0={self.coef0!r})"

    @property
    def caption(self) -> str:
        return f"polynomial of degree {self.degree}"


def rbf(gamma: float) -> _Rbf:
    """k(x, z) = exp(−γ‖x − z‖²). A larger γ gives each point a narrower bump."""
    if not (_is_number(gamma) and gamma > 0):
        raise ValueError(f"gamma must be a positive, finite number, such as 1, not {gamma!r}.")
    return _Rbf(float(gamma))


def polynomial(degree: int, coef0: float = 1) -> _Polynomial:
    """k(x, z) = (x·z + coef0) ** degree."""
    if not (_is_number(degree) and degree >= 1 and degree % 1 == 0):
        raise ValueError(f"degree must be a whole number, 1 or more, not {degree!r}.")
    if not (_is_number(coef0) and coef0 >= 0):
        raise ValueError(
            f"coef0 must be a finite number, 0 or more, not {coef0!r}. Below 0, the function is "
            "not positive semidefinite."
        )
    return _Polynomial(int(degree), float(coef0))


def _squared_distances(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    from scipy.spatial.distance import cdist  # slow to load, and a linear fit never needs it

    if A.shape[1] < 50 or A.size * len(B) < _SLOW:
        return cdist(A, B, "sqeuclidean")
    # ‖a‖² + ‖b‖² − 2 a·b is far quicker, but loses digits for near points. Those are done again.
    centre = B.mean(axis=0, dtype=float)
    rows, columns = A - centre, B - centre
    lengths = np.add.outer((rows**2).sum(axis=1), (columns**2).sum(axis=1))
    squares = lengths - 2 * rows @ columns.T
    for row, near in enumerate(squares < lengths / 4):
        squares[row, near] = cdist(A[[row]], B[near], "sqeuclidean")[0]
    return squares


def _is_number(value: object) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool) and math.isfinite(value)
