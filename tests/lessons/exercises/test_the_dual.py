import warnings

import cvxpy as cp
import numpy as np
import pytest
from numpy.testing import assert_allclose

from svmlessons.the_dual import exercises, labs
from svmviz import datasets, hard_margin, soft_margin
from tests.lessons.reading import assert_wrong, run_solution


def test_weights():
    X, y = datasets.toy("triangle")
    for points in (X, X + np.array([1, 2])):
        fit = hard_margin(points, y)
        assert_allclose(fit.alpha, [1, 0.5, 0.5, 0])
        assert exercises.weights.check([fit.w, ["1", "2/2"]])
    slips = {(3, 5): "left out y", (-1, -1): "reversed", (2, 3): "shifted w", (7, 9): "left out α"}
    for w, words in slips.items():
        feedback = exercises.weights.check([(1, 1), w])
        assert_wrong(feedback, words)
        assert feedback.png
    assert_wrong(exercises.weights.check([(1, 0.5, 0.5, 0)] * 2), "per feature")


def test_wide_band():
    def check(alpha, C):
        return exercises.wide_band.check(labs.gap().update(alpha=alpha, C=C))

    assert check(0.2, 0.2)
    assert_wrong(check(0.2, 0.5), "gap")
    assert_wrong(check(0.2, 0.1), "above C")
    assert_wrong(check(0.4, 0.4), "2.5 wide")
    assert_wrong(check(0.5, 0.8), "not 5 wide")
    assert_wrong(exercises.wide_band.check(labs.wall()), "gap_lab")


def test_signed_matrix():
    check = exercises.signed_matrix.check
    assert check(run_solution(exercises.signed_matrix, np=np, cp=cp)["signed_matrix"])
    assert check(lambda X, y: (X.T * y).T @ (X.T * y))
    assert_wrong(check(lambda X, y: X.T @ X), "a row for each feature")
    assert_wrong(check(lambda X, y: np.diag(y) @ X.T @ X @ np.diag(y)), "transposed")
    assert_wrong(check(lambda X, y: X @ X.T), "labels are missing")
    assert_wrong(check(lambda X, y: np.diag(y) @ X @ X.T), "one side")
    assert_wrong(check(lambda X, y: np.diag(y) * (X @ X.T) * np.diag(y)), "diagonal")
    assert_wrong(check(lambda X, y: (y * X) @ (y * X).T), "sign its rows")
    assert_wrong(check(lambda X, y: (X * y) @ (X * y).T), "sign its rows")


def program(*, without="", half=0.5, signed=True, solver=cp.CLARABEL, sense=cp.Maximize):
    def solve(X, y, C):
        alpha = cp.Variable(len(y))
        Q = X @ X.T * (np.outer(y, y) if signed else 1)
        floor = cp.sum(alpha) - half * cp.quad_form(alpha, cp.psd_wrap(Q))
        rules = {"floor": alpha >= 0, "cap": alpha <= C, "balance": y @ alpha == 0}
        rules.pop(without, None)
        cp.Problem(sense(floor), list(rules.values())).solve(solver=solver)
        return alpha.value

    return solve


def with_square(square):
    """The dual, with the ‖v‖² that `square(alpha, X, y)` writes."""

    def solve(X, y, C):
        alpha = cp.Variable(len(y))
        with warnings.catch_warnings(action="ignore"):  # cvxpy's, about *
            floor = cp.sum(alpha) - square(alpha, X, y) / 2
        cp.Problem(cp.Maximize(floor), [alpha >= 0, alpha <= C, y @ alpha == 0]).solve()
        return alpha.value

    return solve


def rounded_quad_form(alpha, X, y):
    """Q's zero eigenvalues are put just below zero, as rounding does on some processors."""
    return cp.quad_form(alpha, np.outer(y, y) * (X @ X.T) - 1e-8 * np.eye(len(y)))


def test_any_optimal_alpha_passes():
    def lopsided(X, y, C):
        square = np.array_equal(X, datasets.toy("square")[0])
        return [0.5, 0, 0.5, 0] if square else soft_margin(X, y, C).alpha

    for answer in (
        run_solution(exercises.dual, np=np, cp=cp)["solve_dual"],
        program(solver=None),
        lopsided,
    ):
        assert exercises.dual.check(answer)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (program(without="cap"), "bound α ≤ C is missing"),
        (program(without="balance"), "Σ α y = 0 is missing"),
        (program(without="floor"), "negative"),
        (program(half=1), "½ missing"),
        (lambda X, y, C: np.zeros(len(y)), "Every α is 0"),
        (lambda X, y, C: 0 <= cp.Variable(len(y)) <= C, "as two constraints"),
        (program(signed=False), "y inside the square"),
        (program(sense=cp.Minimize), "Maximise"),
        (program(half=-0.5), "square subtracted"),
        (with_square(lambda a, X, y: cp.sum_squares(X.T @ (a * y))), "cp.multiply(alpha, y)"),
        (with_square(rounded_quad_form), "psd_wrap(Q)"),
        (with_square(lambda a, X, y: ((X.T * y) @ a) @ ((X.T * y) @ a)), "cp.sum_squares(v)"),
        (with_square(lambda a, X, y: cp.norm((X.T * y) @ a) ^ 2), "not a power"),
        (lambda X, y, C: np.ones(2), "not one per feature"),
        (lambda X, y, C: cp.Variable(len(y)).value, "solve() was not called"),
    ],
)
def test_a_faulty_dual_gets_its_own_hint(answer, words):
    assert_wrong(exercises.dual.check(answer), words)


def test_offset():
    fit = soft_margin(*datasets.toy("intruder"), 1)
    assert_allclose(fit.alpha, [1 / 4, 0, 1, 5 / 8, 5 / 8, 0])
    assert exercises.offset.check(fit.b)
    from_row = fit.y - fit.X @ fit.w
    for row in (1, 2, 5):
        assert f"ow {row}" in exercises.offset.check(from_row[row]).message
    assert_wrong(exercises.offset.check(from_row[fit.support].mean()), "averaged")
    assert_wrong(exercises.offset.check(1), "sign")
    assert exercises.offset.check(-2.5).png


def test_missing_brackets_round_K_are_not_called_a_transpose():
    check = exercises.signed_matrix.check
    assert "in brackets" in check(lambda X, y: np.outer(y, y) * X @ X.T).message
    assert "transposed" in check(lambda X, y: np.outer(y, y) * (X.T @ X)).message
