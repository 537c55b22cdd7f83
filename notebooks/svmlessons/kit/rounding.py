"""When a number that a student gives counts as the right one.

It must be that number, or that number correctly rounded to the digits given. Two decimals are
enough, and below 0.1 two significant digits.
"""

import numpy as np
from numpy.typing import ArrayLike

NEARLY = (
    "That is close. If you rounded, that is the trouble: keep every digit until the end, and then "
    "round to the nearest, with two decimals or more. An exact expression works too."
)
_LONG = 12  # with this many decimals, a number was computed and not typed


def _decimals(given: np.ndarray) -> np.ndarray:
    shifted = np.minimum(abs(given), 1e15)[..., None] * 10.0 ** np.arange(_LONG + 1)
    whole = abs(np.rint(shifted) - shifted) <= 1e-14 * shifted
    whole[..., _LONG] = True
    return whole.argmax(axis=-1)


def _equal(given: np.ndarray, right: np.ndarray) -> np.ndarray:
    size = np.where(abs(right) < 1e-12, 1, abs(right))
    return abs(given - right) <= 1e-6 * size


def tolerance(right: ArrayLike) -> np.ndarray:
    """Half of the last digit that an answer must have."""
    enough = np.maximum(2, 1 - np.floor(np.log10(np.maximum(np.abs(right), 1e-9))))
    return 0.5 * 10.0**-enough


def allowance(right: float) -> float:
    """How far off the coarsest correct rounding is. With no second try, anything as near counts."""
    last_digit = 2 * float(tolerance(right))
    rounded = round(right / last_digit) * last_digit
    return abs(rounded - right) + 2e-6 * max(1, abs(right))


def _matches(given: np.ndarray, right: np.ndarray) -> np.ndarray:
    half_a_digit = np.minimum(0.5 * 10.0 ** -_decimals(given), tolerance(right))
    return _equal(given, right) | (abs(given - right) <= half_a_digit + 1e-12)


def _arrays(given: ArrayLike, right: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    return np.asarray(given, dtype=float), np.asarray(right, dtype=float)


def equal(given: ArrayLike, right: ArrayLike) -> bool:
    """The same, to the accuracy of a solver."""
    a, b = _arrays(given, right)
    return a.shape == b.shape and bool(_equal(a, b).all())


def close(given: ArrayLike, right: ArrayLike, exact: ArrayLike = False) -> bool:
    """Equal, or correctly rounded. The entries that `exact` marks were not rounded."""
    a, b = _arrays(given, right)
    return a.shape == b.shape and bool(np.where(exact, _equal(a, b), _matches(a, b)).all())


def solved_alike(given: ArrayLike, right: ArrayLike) -> bool:
    """For what a student's program returns: it may use any of cvxpy's solvers, and may round."""
    a, b = _arrays(given, right)
    return close(a, b) or equal(a, b.round(2)) or bool(np.allclose(a, b, rtol=1e-3, atol=2e-4))


def nearly(given: ArrayLike, right: ArrayLike) -> bool:
    """As a number is when it was rounded too soon or too far, or cut short."""
    a, b = _arrays(given, right)
    decimals = _decimals(a)
    gap = abs(a - b)
    last_digit = np.select([decimals >= 2, decimals == 1], [1.001 * 10.0**-decimals, 0.099])
    cut = gap <= np.minimum(last_digit, 0.11 * abs(b))
    return bool((_matches(a, b) | cut | (gap <= 0.01 * abs(b))).all())


def leeway(given: ArrayLike) -> np.ndarray:
    """How far rounding may have moved each entry. One with fewer than two decimals is exact."""
    given = np.asarray(given, dtype=float)
    decimals = _decimals(given)
    return np.where(decimals >= 2, 0.5 * 10.0**-decimals, 0) + 1e-7 * abs(given)
