"""What cvxpy needs to be accurate and quick: good units, few points, and a compiled program."""

import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any, NamedTuple

import cvxpy as cp
import numpy as np

from svmviz.svm.exact.polish import Rough
from svmviz.svm.gram import centred
from svmviz.svm.tolerance import spread

OPTIONS: dict[str, Any] = {
    "tol_gap_abs": 1e-11,
    "tol_gap_rel": 1e-11,
    "tol_feas": 1e-11,
    "max_iter": 80,
    "max_threads": 1,
    "warm_start": False,
}
_CACHED_CELLS = 1_000  # a parametrised X takes memory quadratic in its size
_DIRECT_POINTS = 2_000
_NEAR = 1e-6  # of the scores' range: nearer to the margin than this, a point may be on it
_RELIABLE = 1e5  # up to this scaled C, cost and offset, floats get the least cost right
_lock = threading.Lock()


class Answer(NamedTuple):
    """What cvxpy found. With no optimum, w and b are None. An unsure cost is NaN."""

    w: Any
    b: Any
    alpha: Any
    cost: Any


Solver = Callable[[np.ndarray, np.ndarray, float | np.ndarray], Answer]
_NO_ANSWER = Answer(None, None, None, np.nan)


def in_good_units(solve: Solver, X: np.ndarray, y: np.ndarray, C: float) -> Rough:
    """Solve on centred, scaled points, and read from the floats which ones pull on the line."""
    n = len(y)
    hard = bool(np.isinf(C))
    scale = spread(X).max() or 1.0
    centre = X.mean(axis=0)
    X = (X - centre) / scale
    if X.shape[1] > n:
        # Rotated, n points need only n coordinates, and every score stays the same.
        X = np.asarray(np.linalg.qr(X.T, mode="r")).T
    # Below the lower limit α/C no longer changes; above the upper, floats lose sight of w.
    scaled_C = C if hard else min(max(C * scale**2, 0.1 / n), 1e14)
    method = _balanced if n <= _DIRECT_POINTS else _pooled
    w, b, alpha, cost = method(solve, X, y, scaled_C)
    if hard:
        is_reliable = cost <= _RELIABLE
    else:
        is_reliable = scaled_C == C * scale**2 and scaled_C <= _RELIABLE and not np.isnan(cost)
    cost = cost / scale**2 if is_reliable and abs(centre).max() <= _RELIABLE * scale else None
    if w is None:
        return Rough(np.zeros(n), np.ones(n), cost)
    scores = X @ w
    excess = (y * (scores + b) - 1) / np.clip(np.ptp(scores), 1e-2, 1)  # y·f − 1, to scale
    share = alpha / (scale**2 if hard else scaled_C)  # α/C, or α for the hard margin
    # Of each complementary pair, the smaller is the one that should be zero.
    share[(excess > _NEAR) | (alpha < excess * alpha.max())] = 0
    if not hard:
        inside_margin = (excess < -_NEAR) & (share > 0.01)
        nearly_at_C = 1 - share < np.maximum(-excess, 0)
        share[inside_margin | nearly_at_C] = 1
    return Rough(share, abs(excess), cost)


def dual_in_good_units(
    solve: Callable[..., tuple[Any, Any]], K: np.ndarray, y: np.ndarray, C: float
) -> tuple[np.ndarray, float | None]:
    """A rough α for a kernel, and the dual's value where floats are sure to get it right."""
    K = centred(K)
    alpha, value = None, np.nan
    unit = min(C, 1 / (abs(K).max() or 1))  # multiplying K by this divides α and C by it
    with _lock, warnings.catch_warnings(), suppress(cp.SolverError):
        warnings.filterwarnings("ignore", "Solution may be inaccurate")
        alpha, value = solve(K * unit, y, C / unit)
    if alpha is None or not np.isfinite(alpha).all():
        return np.zeros(len(y)), None
    alpha, near = alpha * unit, _NEAR * unit * alpha.max()
    alpha = np.where(alpha < near, 0, np.where(alpha > C - near, C, alpha))
    return alpha, value * unit if value <= _RELIABLE else None


def _pooled(solve: Solver, X: np.ndarray, y: np.ndarray, C: float) -> Answer:
    """Solve for the means of groups of points, and split each group that the margin cuts.

    The hinge loss is linear on either side of the margin, so once no group is cut, the answer
    for the means is the answer for the points.
    """
    group = np.arange(len(y)) % 16 * 2 + (y > 0)
    for _ in range(60):
        group = (np.cumsum(np.bincount(group) > 0) - 1)[group]
        size = np.bincount(group)
        means = np.column_stack([np.bincount(group, column) for column in X.T]) / size[:, None]
        w, b, alpha, _ = _balanced(solve, means, np.sign(np.bincount(group, y)), C * size)
        if w is None:
            return _NO_ANSWER
        share = (alpha / size)[group]
        excess = y * (X @ w + b) - 1
        cut = np.bincount(group, excess < -1e-9) * np.bincount(group, excess > 1e-9) > 0
        if not cut.any():
            break
        # Points near the margin get groups of their own: the next line may cut there.
        width = np.sqrt(np.bincount(group, excess**2) / size)[group] + 1e-300
        band = np.searchsorted([-0.3, 0, 0.3], excess / width)
        group = 4 * group + band * cut[group]
    return Answer(w, b, share, np.nan)


def _balanced(solve: Solver, X: np.ndarray, y: np.ndarray, C: float | np.ndarray) -> Answer:
    """Stretching X by k and dividing C by k² changes only the units. This k balances the cost."""
    least = float(np.min(C))
    power = 0.25 if least > 1 else 0.5
    k = 1.0 if least == np.inf else least**power
    order = np.argsort(y, kind="stable")  # so that one compiled program serves any order of labels
    if isinstance(C, np.ndarray):
        C = C[order]
    try:
        w, b, alpha, cost = solve(X[order] * k, y[order], C / k**2)
    except cp.SolverError:
        return _NO_ANSWER
    if w is None or not all(np.isfinite(part).all() for part in (w, b, alpha)):
        return _NO_ANSWER._replace(cost=cost if np.isinf(cost) else np.nan)
    return Answer(w * k, float(b), np.maximum(alpha, 0)[np.argsort(order)] * k**2, cost * k**2)


@contextmanager
def cached_problem(
    program: Callable[..., cp.Problem], X: np.ndarray, y: np.ndarray, *C: float | np.ndarray
) -> Iterator[cp.Problem]:
    """`program(X, y, *C)`. A small one is compiled once, and then only its numbers are swapped."""
    with _lock, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Solution may be inaccurate")  # the polish mends that
        if X.size > _CACHED_CELLS or any(map(np.ndim, C)):
            yield program(X, y, *C)
            return
        problem, parameters = _compiled(program, X.shape, tuple(y.tolist()), len(C))
        for parameter, value in zip(parameters, (X, *C), strict=True):
            parameter.value = value
        yield problem


@lru_cache(maxsize=8)
def _compiled(
    program: Callable[..., cp.Problem], shape: tuple[int, ...], y: tuple[int, ...], prices: int
) -> tuple[cp.Problem, list[cp.Parameter]]:
    X, C = cp.Parameter(shape), [cp.Parameter() for _ in range(prices)]
    return program(X, np.array(y), *C), [X, *C]
