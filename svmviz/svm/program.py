"""The optimisation problems, in cvxpy. X has one row per point, and y holds −1 and +1."""

import cvxpy as cp
import numpy as np


def hard_program(X: np.ndarray | cp.Parameter, y: np.ndarray) -> cp.Problem:
    """Minimise ½‖w‖² subject to y(w·x + b) ≥ 1 at every point."""
    w = cp.Variable(X.shape[1], name="w")
    b = cp.Variable(name="b")

    margin_constraints = cp.multiply(y, X @ w + b) >= 1
    cost = cp.sum_squares(w) / 2
    return cp.Problem(cp.Minimize(cost), [margin_constraints])


def soft_program(
    X: np.ndarray | cp.Parameter, y: np.ndarray, C: float | np.ndarray | cp.Parameter
) -> cp.Problem:
    """Minimise ½‖w‖² + C Σξ subject to y(w·x + b) ≥ 1 − ξ and ξ ≥ 0 at every point.

    C is one number, or one per point: a point that stands for k others pays k times as much.
    """
    w = cp.Variable(X.shape[1], name="w")
    b = cp.Variable(name="b")
    slack = cp.Variable(len(y), name="slack")

    margin_constraints = cp.multiply(y, X @ w + b) >= 1 - slack
    cost = cp.sum_squares(w) / 2 + cp.sum(cp.multiply(C, slack))
    return cp.Problem(cp.Minimize(cost), [margin_constraints, slack >= 0])


def dual_program(K: np.ndarray, y: np.ndarray, C: float) -> cp.Problem:
    """Maximise Σα − ½ Σᵢ Σⱼ αᵢ αⱼ yᵢ yⱼ Kᵢⱼ subject to Σαy = 0 and 0 ≤ α ≤ C. C may be ∞."""
    alpha = cp.Variable(len(y), name="alpha")
    Q = np.outer(y, y) * K

    box = [alpha >= 0] if np.isinf(C) else [alpha >= 0, alpha <= C]
    value = cp.sum(alpha) - cp.quad_form(alpha, cp.psd_wrap(Q)) / 2
    return cp.Problem(cp.Maximize(value), [y @ alpha == 0, *box])
