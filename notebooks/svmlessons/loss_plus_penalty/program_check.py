"""The check of a student's program for the hinge form."""

from collections.abc import Callable
from functools import cache, partial

import cvxpy as cp
import numpy as np

from svmlessons.kit import fit_of, number, samples
from svmlessons.kit.answers import inputs
from svmlessons.kit.calling import Case
from svmlessons.kit.exercise import Wrong
from svmlessons.kit.judges import one_of
from svmlessons.kit.programs import restriction, same_line, solved_line
from svmlessons.kit.rounding import solved_alike
from svmviz import Line, datasets, plot


@cache
def _plain_cases() -> list[Case]:
    """Sets on which a slip can be named: off-centre, with equal classes. One has many best b."""
    X, y = datasets.blobs(8, gap=3.0, seed=3)
    pair, signs = datasets.toy("pair")
    third = np.random.RandomState(0).standard_normal(12).round(2)
    wide, labels = datasets.blobs(12, gap=1.5, seed=5)
    return [
        {"X": X + np.array([4, 3]), "y": y, "lam": 0.8},
        {"X": pair + 2, "y": signs, "lam": 2.0},
        {"X": np.column_stack([wide, third]) - 2, "y": labels, "lam": 0.1},
    ]


def _merged(X: np.ndarray, y: np.ndarray, lam: float, start: float) -> np.ndarray:
    """The w for the single loss max(0, start − Σ y f). With equal classes, b drops out."""
    pull = y @ X
    return pull * min(start / (pull @ pull), 1 / (2 * lam))


def _b_penalised(X: np.ndarray, y: np.ndarray, lam: float, weight: float) -> np.ndarray:
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    loss = cp.sum(cp.pos(1 - cp.multiply(y, X @ w + b)))
    cp.Problem(cp.Minimize(loss + lam * cp.sum_squares(w) + weight * b**2)).solve(cp.CLARABEL)
    return np.asarray(w.value)


_LAMBDA_AS_C = "You used λ as if it were C. λ multiplies the penalty, not the loss."
_NO_LAMBDA = "Your objective does not use lam."
_B_PENALISED = "Your b is pulled towards 0. Is b in your penalty? Only w belongs there."
# Each is (the w that a mistaken program finds, what to say).
_MISTAKEN_PROGRAMS: list[tuple[Callable[..., np.ndarray], str]] = [
    (
        lambda X, y, lam: fit_of(X, y, 1 / (2 * lam)).w,
        "Your w is right, but your b does not minimise the loss. Is it the b you solved for?",
    ),
    (
        lambda X, y, lam: fit_of(X, y, 1 / (2 * len(y) * lam)).w,
        "You took the mean of the losses. This objective has their sum.",
    ),
    (
        lambda X, y, lam: fit_of(X, y, 1 / lam).w,
        "Your penalty is half as heavy as it should be. This form has λ‖w‖², with no half.",
    ),
    (lambda X, y, lam: fit_of(X, y, lam).w, _LAMBDA_AS_C),
    (lambda X, y, lam: fit_of(X, y, lam / 2).w, _LAMBDA_AS_C),
    (lambda X, y, lam: fit_of(X, y, 1 / 2).w, _NO_LAMBDA),
    (lambda X, y, lam: fit_of(X, y, 1).w, _NO_LAMBDA),
    (
        partial(_merged, start=np.inf),
        "Your loss is not cut off at 0, so safe points earn a reward. Put cp.pos round 1 − y f.",
    ),
    (
        lambda X, y, lam: _merged(X, y, lam, start=len(y)),
        "The losses are added first, and then cut off at 0. Put cp.pos inside cp.sum.",
    ),
    (
        partial(_merged, start=1),
        "Your loss merges all the points into one number. In cvxpy, * and @ between vectors are "
        "dot products: use cp.multiply(y, X @ w + b).",
    ),
    (lambda X, y, lam: _b_penalised(X, y, lam, weight=lam), _B_PENALISED),
    (partial(_b_penalised, weight=1), _B_PENALISED),
]


def _fault(lines: list[Line], failed: Line, best: Line) -> str:
    """Why these lines, one for each plain case, do not minimise the hinge form."""
    pairs = list(zip(lines, _plain_cases(), strict=True))
    if all(solved_alike(line.w, 0 * line.w) for line in lines):
        return "Your w is 0. Is the label in the loss, and is the loss 1 − y f, cut off at 0?"
    if slips := one_of(
        say
        for finds, say in _MISTAKEN_PROGRAMS
        if all(solved_alike(line.w, finds(*case.values())) for line, case in pairs)
    ):
        return slips
    return restriction(failed, best) or (
        "This is not the minimum. Use the plain hinge, summed, and the squared norm of w alone."
    )


_NO_MINIMUM = "your objective has no minimum. A loss that is not cut off at 0 can fall for ever."


def _require_the_minimum(line: Line, case: Case, explain: Callable[[Line], str]) -> None:
    """`explain` gets the best line, and says why this one differs."""
    X, y, lam = case.values()
    fit = fit_of(X, y, 1 / (2 * lam))
    best = Line(fit.w, np.clip(line.b, *fit.b_interval))
    if same_line(line, best, X):
        return
    objective = 2 * lam * line.objective(X, y, fit.C)
    detail = inputs(case, your_w=line.w, your_b=line.b, your_objective=objective)
    detail += f"\nthe least objective = {number(2 * lam * fit.objective, 5)}"
    draw = partial(plot, line, X=X, y=y, title="Your line")
    raise Wrong(explain(best), detail=detail, draw=draw)


def _only_here(line: Line, best: Line) -> str:
    return restriction(line, best) or (
        "Your program finds the minimum on some sets, but not on this one. Use lam and all of X as "
        "they are given, and add no constraint."
    )


def judge(function: object) -> str:
    lines = [solved_line(function, case, _NO_MINIMUM) for case in _plain_cases()]
    for line, case in zip(lines, _plain_cases(), strict=True):
        _require_the_minimum(line, case, partial(_fault, lines, line))
    for X, y, C in samples.with_C():
        case = {"X": X, "y": y, "lam": 1 / (2 * C)}
        line = solved_line(function, case, _NO_MINIMUM)
        _require_the_minimum(line, case, partial(_only_here, line))
    return "With no slack variables and no constraints, you get the slack form's w and a best b."
