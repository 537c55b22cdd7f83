"""The checks of a student's programs for the tube: the primal, and the dual."""

from collections.abc import Callable

import numpy as np

from svmlessons.kit import Data
from svmlessons.kit.answers import inputs, numbers
from svmlessons.kit.calling import call, showing_input
from svmlessons.kit.exercise import Wrong
from svmlessons.kit.programs import LOOSE, restriction, same_line, same_multipliers, solved_line
from svmviz import Line, kernels


def _sample(
    seed: int, n: int, w: tuple[float, ...], b: float, noise: float = 1, spread: float = 1
) -> Data:
    """Made-up points, and targets that lie round w·x + b."""
    random = np.random.RandomState(seed)
    X = random.normal(0, spread, (n, len(w))).round(1)
    return X, (X @ w + b + noise * random.normal(size=n)).round(2)


# X, y, C and ε
_PRIMAL_SETS = [
    (*_sample(1, 9, (2, -1), 3), 0.7, 0.3),
    (*_sample(2, 7, (-1,), -6, noise=0.5), 0.06, 0.25),
    (*_sample(3, 10, (-2, 1, 3), -1), 1.5, 0.6),
    (*_sample(4, 10, (1, -3, -2, 2), 14), 0.9, 0.05),
    (*_sample(5, 8, (-300, 400), 500, noise=200), 250.0, 140.0),
    (*_sample(7, 8, (0.02, -0.03), 2, spread=100), 0.0002, 0.5),
    (*_sample(6, 9, (200,), -900, noise=300), 120.0, 0.0),
]


def _best_beta(K: np.ndarray, y: np.ndarray, C: float, eps: float) -> np.ndarray:
    from sklearn.svm import SVR  # slow to import, and most runs of the notebook never check

    model = SVR(kernel="precomputed", C=C, epsilon=eps, tol=1e-7, max_iter=10**5).fit(K, y)
    beta = np.zeros(len(y))
    beta[model.support_] = model.dual_coef_[0]
    return beta


def _best_line(X: np.ndarray, y: np.ndarray, C: float, eps: float, b: float) -> Line:
    """The optimum whose b is nearest to this one. The best b may be a whole interval."""
    w = _best_beta(X @ X.T, y, C, eps) @ X
    corners = np.sort(np.add.outer(y - X @ w, [-eps, eps]), axis=None)
    return Line(w, np.clip(b, corners[len(y) - 1], corners[len(y)]))


def _primal_fault(
    line: Line, best: Line, X: np.ndarray, y: np.ndarray, C: float, eps: float
) -> str:
    slips = [
        (C / 2, eps, "The ½ is missing from ½‖w‖²."),
        (1, eps, "Multiply the slack by C."),
        (C / len(y), eps, "Add the slacks up. Do not take their mean."),
        (C, 0, "Your tube has no width. Use eps in both constraints."),
    ]
    for wrong_C, wrong_eps, message in slips:
        if same_line(line, _best_line(X, y, wrong_C, wrong_eps, line.b), X):
            return message
    if abs(line.w).max() < 1e-3:
        return (
            "Your w is 0. The tube needs both its edges, and slack ≥ 0. w itself has no constraint."
        )
    return restriction(line, best) or (
        "That is not the cheapest tube. Check three things. Each slack variable has one entry for "
        "each point. The cost has the squared norm, and C times both sums. The constraints are "
        "those above, with the same signs, and no others."
    )


_NO_MINIMUM = "it found no minimum. Is each slack ≥ 0? Nothing else has a bound."


def primal(answer: object) -> str:
    for X, y, C, eps in _PRIMAL_SETS:
        case = {"X": X, "y": y, "C": C, "eps": eps}
        line = solved_line(answer, case, _NO_MINIMUM)
        best = _best_line(X, y, C, eps, line.b)
        if not same_line(line, best, X):
            detail = inputs(case, your_w=line.w, your_b=line.b, best_w=best.w, best_b=best.b)
            raise Wrong(_primal_fault(line, best, X, y, C, eps), detail=detail)
    return "Your program finds the best tube on every set, with one to four features."


_DUAL_SETS: list[tuple[Data, Callable[..., np.ndarray], float, float]] = [
    (_sample(1, 8, (1, -1), 2), kernels.rbf(0.5), 0.8, 0.2),
    (_sample(2, 6, (-2,), -4), kernels.rbf(2.0), 5.0, 0.4),
    (_sample(3, 8, (-2, 1, 3), -1), np.inner, 1.5, 0.6),
    (_sample(4, 7, (1, -3, -2, 2), 14), lambda A, B: (1 + A @ B.T) ** 2, 0.04, 0.05),
    (_sample(5, 7, (-300, 400), 500, noise=200), kernels.rbf(1.0), 250.0, 140.0),
    (_sample(6, 6, (0.1, 0.2), 0, spread=10), np.inner, 0.02, 0.0),
]
_DUAL_ADVICE = {
    "gave back None": "beta.value is None if solve() found no maximum. Is each |β| ≤ C?",
    "Scalar operands": "The sum of y times β is y @ beta.",
    "is concave": "Maximise D: the dual finds the largest lower bound.",
    "chain constraints": "Write the box as cp.abs(beta) <= C.",
    "DCP|QuadForm|is convex": "Subtract both eps * cp.norm1(beta) and half of "
    "cp.quad_form(beta, cp.psd_wrap(K)).",
}


def _dual_fault(beta: np.ndarray, K: np.ndarray, y: np.ndarray, C: float, eps: float) -> str:
    """What is wrong with β, or ""."""
    best = _best_beta(K, y, C, eps)
    room = LOOSE * abs(best).max()
    if abs(beta).max() > C + room:
        return "Some |β| is above C. Bound β on both sides."
    if abs(beta.sum()) > room:
        return "Your β has Σβ ≠ 0. Add the constraint cp.sum(beta) == 0, without y."
    yours, most = (y @ each - eps * abs(each).sum() - each @ K @ each / 2 for each in (beta, best))
    if same_multipliers(beta, best, K) and most - yours <= 5 * LOOSE * most:
        return ""
    if beta.min() > -room:
        return "Every β is 0. Does D have y @ beta? May β be negative? Is Σβ = 0 without y?"
    if same_multipliers(beta, _best_beta(K, y, C, 0), K):
        return "The term −ε Σ|β| is missing, or has no absolute value."
    if same_multipliers(beta, _best_beta(K, y, 2 * C, eps) / 2, K):
        return "The ½ is missing."
    return "Your β is feasible, but not the best. Check the three terms of D, and the bound on β."


def dual(answer: object) -> str:
    for (X, y), kernel, C, eps in _DUAL_SETS:
        K = kernel(X, X)
        case = {"K": K, "y": y, "C": C, "eps": eps}
        with showing_input(case):
            result = call(answer, case, _DUAL_ADVICE)
            beta = numbers(result, y.shape, what="beta.value, with one number per point")
        if message := _dual_fault(beta, K, y, C, eps):
            best = _best_beta(K, y, C, eps)
            detail = inputs(case, your_beta=beta.round(4), best_beta=best.round(4))
            raise Wrong(message, detail=detail)
    return "On every set, your β gives the fit that scikit-learn's SVR finds."
