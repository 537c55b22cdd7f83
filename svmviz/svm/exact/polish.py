"""From a rough answer to the exact one: the active set certifies, and rounding noise is dropped."""

import math
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from svmviz.svm.errors import NotSeparableError, UncertifiedError
from svmviz.svm.exact import multipliers, precise
from svmviz.svm.exact.active_set import ActiveSet, digits_needed
from svmviz.svm.exact.precise import ONE, ZERO, decimals
from svmviz.svm.tolerance import ALPHA, DUST, MARGIN, dust, spread
from svmviz_tables import inputs

_ACCURACY = Decimal("1e-28")  # of y·f, in the certificate


class Rough(NamedTuple):
    """An answer in floats, for the polish to start from."""

    share: np.ndarray  # α/C, or α for the hard margin
    distance: np.ndarray  # |y·f − 1|
    cost: float | None = None  # cvxpy's least cost, where floats are sure to get it right


class Optimum(NamedTuple):
    w: np.ndarray  # in long decimals, like b
    b: Decimal
    b_interval: tuple[float, float]
    alpha: np.ndarray
    ties: multipliers.Ties | None


def polish(data: inputs.Dataset, C: float, rough: Rough, quick: bool = False) -> Optimum:
    """The optimum near `rough`, certified by the KKT conditions. For `quick`, see `ActiveSet`."""
    X, y = data.X, data.y
    hard = math.isinf(C)
    ranges = spread(X)
    with precise.arithmetic(digits_needed(X, C)):
        unit = ONE if hard else Decimal(repr(C))
        active_set = ActiveSet(X, y, hard, rough.share, rough.distance, quick)
        # With a small C all scores are small, and so are the differences that decide α.
        finest = Decimal(repr(float(ranges[ranges > 0].min(initial=1e50))))
        accuracy = _ACCURACY if hard else _ACCURACY * min(ONE, unit * finest**2)
        ray = active_set.solve(1 / unit, accuracy)
        if ray is not None:  # the dual grows for ever, so no line separates
            raise _not_separable(data, active_set, ray)
        alpha = active_set.per_point(active_set.pull, unit)
        w, b = _drop_noise(X, alpha, active_set.w * unit, active_set.b * unit)
        plainly_free = np.minimum(alpha, C - alpha) > ALPHA * alpha.max()
        b_is_pinned = hard or (quick and plainly_free.any())
        low, high = (b, b) if b_is_pinned else _b_interval(X, y, w, b)
        weights = w.astype(float)
        low, b, high = _with_midpoint(low, high, X[alpha > 0], weights)
        near = max(MARGIN * min(1, abs(weights) @ ranges), 1e-300)
        on_margin = precise.evaluate(X, w, (b + 1, b - 1), y > 0, negligible=near) == 0
    check_cost(rough.cost, alpha.sum() - weights @ weights / 2)
    alpha, ties = _least_norm_alpha(data, C, weights, alpha, on_margin, active_set.group)
    return Optimum(w, b, (float(low), float(high)), alpha, ties)


def check_cost(cvxpys: float | None, exact: float) -> None:
    """The polish reaches the optimum from any start, so it would hide a mistake in the program."""
    if cvxpys is not None and not math.isclose(cvxpys, exact, rel_tol=1e-3):
        raise UncertifiedError(
            f"cvxpy's least cost is {cvxpys:g}, but this SVM's is {exact:g}, so cvxpy solved a "
            "different problem. Undo any change to svmviz/svm/program.py, or reinstall svmviz."
        )


def _not_separable(
    data: inputs.Dataset, active_set: ActiveSet, ray: np.ndarray
) -> NotSeparableError:
    rows = np.flatnonzero(ray > 0)
    unit = 1 / ray[rows].sum()
    witness = (unit * ray[rows] @ decimals(active_set.X[rows])).astype(float)
    witness[abs(witness) <= 1e-15 * abs(active_set.X[rows]).max(axis=0)] = 0
    return NotSeparableError(data, witness, active_set.per_point(ray, unit))


def _drop_noise(
    X: np.ndarray, alpha: np.ndarray, w: np.ndarray, b: Decimal
) -> tuple[np.ndarray, Decimal]:
    """Zero each weight that is what rounding left of Σαyx = 0, and that moves no score."""
    size, support = abs(w.astype(float)), X[alpha > 0]
    is_noise = size <= dust(support) * alpha.sum()
    effect = size * spread(X)
    is_noise &= effect <= MARGIN / 2 / len(w)
    if not is_noise.all():
        is_noise &= effect <= MARGIN * effect.max()
    return np.where(is_noise, ZERO, w), b + w[is_noise] @ decimals(support[0, is_noise])


def _with_midpoint(
    low: Decimal, high: Decimal, support: np.ndarray, w: np.ndarray
) -> list[Decimal]:
    """The least, the middle and the greatest b, each 0 if only rounding keeps it from that."""
    rounding = min(DUST * float(abs(support).max(axis=0) @ abs(w)), MARGIN / 10) + 1e-40
    return [ZERO if abs(b) <= rounding else b for b in (low, (low + high) / 2, high)]


def _b_interval(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: Decimal) -> tuple[Decimal, Decimal]:
    """Every b that minimises the total slack for this w.

    A point is on its margin line at b = y − w·x. The slope of the total slack starts at minus
    the number of positive points, and rises by 1 at each of these values.
    """
    shift = -precise.evaluate(X, w, (b + 1, b - 1), y > 0, negligible=1e-300)
    positives = int((y > 0).sum())
    ends = np.argpartition(shift, [positives - 1, positives])[positives - 1 : positives + 1]
    low, high = y[ends].astype(object) - decimals(X[ends]) @ w
    if high - low <= MARGIN:
        low = high = (low + high) / 2
    return low, high


def _least_norm_alpha(
    data: inputs.Dataset,
    C: float,
    w: np.ndarray,
    alpha: np.ndarray,
    on_margin: np.ndarray,
    group: np.ndarray,
) -> tuple[np.ndarray, multipliers.Ties | None]:
    X, y = data.X, data.y
    largest = alpha.max()
    on_margin = on_margin | (alpha > 0) & (alpha < C)
    near = np.full(len(y), ALPHA * largest)
    if w.any():
        # Under a huge C, an α far below the largest can still be what holds the line in place.
        decisive = math.hypot(*w) / spread(X[alpha > 0]).max()
        near[:] = np.clip(ALPHA * decisive, DUST * largest / 10, ALPHA * largest)
    ties = multipliers.find_ties(X, y, w, on_margin, alpha, group)
    if ties is not None:
        alpha[ties.rows] = multipliers.least_norm(ties, alpha[ties.rows], C)
        near[ties.rows] = np.maximum(near[ties.rows], 10 * DUST * alpha[ties.rows].max())
    return np.where(alpha <= near, 0, np.where(alpha >= C - near, C, alpha)), ties
