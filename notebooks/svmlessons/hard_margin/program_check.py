"""The check of a student's program for the hard margin."""

from functools import cache, partial

import cvxpy as cp
import numpy as np

from svmlessons.kit import Data, fit_of, number, samples
from svmlessons.kit.answers import inputs
from svmlessons.kit.exercise import Wrong
from svmlessons.kit.programs import restriction, same_line, same_w, solved_line
from svmlessons.kit.rounding import solved_alike
from svmviz import Line, datasets, plot, soft_margin


@cache
def _sets() -> list[Data]:
    """The first are plain sets away from the origin, on which a slip with b is easy to name."""
    plain = []
    for seed, centre in ((1, (4.0, 1.0)), (4, (-3.0, 6.0))):
        X, y = datasets.blobs(8, gap=5, seed=seed)
        plain.append(((X + centre).round(1), y))
    return [*plain, *samples.separable()]


def _with_b_penalised(X: np.ndarray, y: np.ndarray, weight: float) -> np.ndarray:
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    cost = cp.sum_squares(w) + weight * b**2
    cp.Problem(cp.Minimize(cost), [cp.multiply(y, X @ w + b) >= 1]).solve(solver=cp.CLARABEL)
    return np.append(np.asarray(w.value), np.asarray(b.value))


def _is_a_soft_margin(line: Line, X: np.ndarray, y: np.ndarray) -> bool:
    """A soft margin's ‖w‖ never falls as C rises, so its C can be found by bisection."""
    high = fit_of(X, y).alpha.max()
    low = 1e-6 * high
    for _ in range(16):
        fit = soft_margin(X, y, (low * high) ** 0.5)
        if fit.w @ fit.w < line.w @ line.w:
            low = fit.C
        else:
            high = fit.C
    return same_w(line.w, fit.w)


def _fault(line: Line, X: np.ndarray, y: np.ndarray) -> str:
    """What is wrong with a line that is not the hard margin."""
    w, b = line.w, line.b
    best = fit_of(X, y)
    margins = y * (X @ w + b)
    least = f"The least y·f is {number(margins.min(), 4)}. Every point needs y·f ≥ 1."
    if np.linalg.norm(w) * best.margin < 1e-5 or solved_alike(w, 0 * w):
        if b > 0.99:
            return (
                "Every score is at least 1, even for negative points. Either the labels are "
                "missing, or they multiply only w·x. They must multiply the whole score, b too."
            )
        return (
            "You got w = 0, so your constraints ask too little. They need y·f ≥ 1: the right side "
            "must be 1, not 0, and check the direction."
        )
    if same_w(w, best.w) and solved_alike(-b, best.b):
        return "w is right, but b has the wrong sign. Our score adds it: w·x + b."
    if same_w(w, best.w):
        return "w is right, but b is not. Do you return the b that was solved for?"
    if margins.max() < 0:
        return "Every point is on the wrong side. The constraint is y·f ≥ 1: check its direction."
    if solved_alike(margins.sum(), 1):
        return "Only the sum of the y·f is constrained. Use cp.multiply for one product per point."
    if b == 0:
        return "b is missing: your line goes through the origin. Make b a Variable, and add it."
    if margins.min() < 0.999:
        if _is_a_soft_margin(line, X, y):
            return f"{least} Is this the soft margin? The hard margin has no slack, and no C."
        return least
    if held := restriction(line, best.line):
        return held
    if any(solved_alike([*w, b], _with_b_penalised(X, y, weight)) for weight in (0.5, 1, 2)):
        return "Feasible, but w is too long. Is b penalised? The cost is ½‖w‖² and nothing else."
    return "Feasible, but a shorter w exists. Minimise ½‖w‖², and ask for y·f ≥ 1 and no more."


_INFEASIBLE = (
    "your constraints cannot all be met. These data are separable, so check whether b is missing "
    "from them, and that they say >= and not ==. Add no other constraint: w and b may have any "
    "sign and any size."
)


def judge(answer: object) -> str:
    for X, y in _sets():
        case = {"X": X, "y": y}
        line = solved_line(answer, case, _INFEASIBLE)
        best = fit_of(X, y)
        if not same_line(line, best.line, X):
            draw = partial(
                plot, line, X=X, y=y, layers=["boundary", "margin", "w"], title="Your line"
            )
            detail = inputs(case, your_w=line.w, your_b=line.b, best_w=best.w, best_b=best.b)
            raise Wrong(_fault(line, X, y), detail=detail, draw=draw)
    return (
        f"Your program finds the widest margin on all {len(_sets())} sets, with one to four "
        "features, and with wide and narrow gaps."
    )
