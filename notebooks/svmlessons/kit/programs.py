"""Judging what a student's cvxpy program finds. It may use any solver, at its default accuracy."""

from collections.abc import Callable

import cvxpy as cp
import numpy as np

from svmlessons.kit.answers import numbers
from svmlessons.kit.calling import Case, call, showing_input
from svmlessons.kit.exercise import Wrong
from svmlessons.kit.rounding import solved_alike
from svmviz import Line, Solution

LOOSE = 2e-3  # a solver's room, as a share of the answer's size


def solved_line(program: object, case: Case, unsolvable: str) -> Line:
    """Run a program for w and b. `unsolvable` finishes "Either solve() was never called, or"."""
    with showing_input(case):
        result = call(program, case)
        if not isinstance(result, tuple | list) or len(result) != 2:
            raise Wrong("Return two things: w.value and b.value.")
        if any(isinstance(part, cp.Expression) for part in result):
            raise Wrong("Return the numbers, w.value and b.value, and not the Variables.")
        w, b = result
        if w is None:
            raise Wrong(f"w has no value. Either solve() was never called, or {unsolvable}")
        if b is None:
            raise Wrong("b has no value, so b is missing from the program. The score is X @ w + b.")
        w = numbers(w, case["X"].shape[1:], what="w.value, with one number per feature")
        return Line(w, numbers(b, (), what="b.value, which is one number"))


def same_w(given: np.ndarray, best: np.ndarray) -> bool:
    near = np.linalg.norm(given - best) <= LOOSE * np.linalg.norm(best)
    return bool(near) or solved_alike(given, best)


def same_line(given: Line, best: Line, X: np.ndarray) -> bool:
    """Far from the origin, a tiny change in w moves b a long way. So the scores are compared."""
    yours, right = X @ given.w + given.b, X @ best.w + best.b
    same_scores = abs(yours - right).max() <= LOOSE * abs(right).max()
    return same_w(given.w, best.w) and (bool(same_scores) or solved_alike(given.b, best.b))


def restriction(given: Line, best: Line) -> str:
    """Name a weight or a b that is held at 0, where the best one is not. Else ""."""
    matters = abs(best.w) > LOOSE * abs(best.w).max()
    held = np.flatnonzero(matters & (abs(given.w) < 1e-3 * abs(best.w)))
    if len(held):
        return (
            f"Your w[{held[0]}] is 0, and the best one is not. Do you use every column of X? "
            "And does a constraint limit w? Its entries may have either sign."
        )
    if abs(given.b) < 1e-4 * abs(best.b):
        return "Your b is 0, and the best one is not. Make it a variable that may have either sign."
    return ""


def same_multipliers(given: np.ndarray, best: np.ndarray, Q: np.ndarray) -> bool:
    """Whether two solutions of a dual give one w. They need not be equal, if Q is singular."""
    change = given - best
    return bool(change @ Q @ change <= LOOSE**2 * (best @ Q @ best))


def dual_fault(
    alpha: np.ndarray, K: np.ndarray, best: Solution, fit_at: Callable[[float], Solution]
) -> str | None:
    """None if α solves the dual of `best`. Else the slip, or "" if it is not a known one.

    `fit_at(C)` fits the same points with another C.
    """
    y, C = best.y, best.C
    room = LOOSE * best.alpha.max()
    Q = np.outer(y, y) * K
    if alpha.min() < -room:
        return "Some α is negative. Add the constraint α ≥ 0."
    if alpha.max() > C + room:
        return "Some α is above C. The bound α ≤ C is missing, or too high."
    if abs(alpha @ y) > room:
        return "Your α has Σ α y ≠ 0. The constraint Σ α y = 0 is missing, or mistyped."
    same_sum = np.isclose(alpha.sum(), best.alpha.sum(), rtol=2 * LOOSE, atol=0)
    if same_sum and same_multipliers(alpha, best.alpha, Q):
        return None
    if alpha.max() <= room:
        return "Every α is 0. Is Σα in your objective? Is the equality one sum, alpha @ y == 0?"
    if same_multipliers(alpha, fit_at(2 * C).alpha / 2, Q):
        return "Is the ½ missing from the objective? Without it, the program finds your α."
    if alpha.max() < C - room and same_multipliers(alpha, fit_at(alpha.max()).alpha, Q):
        return "Your α stops at a bound that is below C. The only upper bound is α ≤ C."
    return ""
