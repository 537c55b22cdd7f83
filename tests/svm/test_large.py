"""Wide data, and kernels on many points, against the methods that solve small problems."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.svm import SVC

from svmviz import NotSeparableError, hard_margin, kernels, soft_margin
from svmviz.kernels import polynomial, rbf
from svmviz.svm import gram, limits, solve
from svmviz.svm.errors import UncertifiedError
from svmviz.svm.exact import active_set, interior, kernel_polish
from svmviz.svm.exact.polish import Rough
from tests.svm import exact
from tests.svm.families import FAMILIES, check, fit
from tests.svm.test_kernels import SMALL, linear, outcome

pytestmark = pytest.mark.filterwarnings("error")


def clouds(n, d):
    y = np.resize([-1, 1], n)
    return np.random.default_rng(0).normal(size=(n, d)) + y[:, None] / d**0.5, y


def pixels(n, d):
    """Correlated values from 0 to 255, with empty columns, wrong labels and copies."""
    rng = np.random.default_rng(0)
    causes, y = clouds(n, 8)
    X = (40 * causes @ rng.normal(size=(8, d)) + 20 * rng.normal(size=(n, d))).clip(0, 255).round()
    X[:, ::4] = 0
    y[::9] *= -1
    return np.r_[X, X[:10]], np.r_[y, y[:10]]


@pytest.fixture
def no_cvxpy(monkeypatch):
    monkeypatch.setattr(solve, "solve_with_cvxpy", lambda *_: pytest.fail("It took the slow way."))


@pytest.fixture
def all_is_wide(monkeypatch):
    monkeypatch.setattr(limits, "is_wide", lambda X: True)
    monkeypatch.setattr(active_set, "_LARGE_BASIS", 0)


@pytest.mark.parametrize("family", FAMILIES)
def test_the_way_for_wide_data_against_exact_fractions(family, all_is_wide):
    for seed in range(3):
        X, y, C = family(np.random.default_rng(seed))
        check(X, y, C, exact.answer(X, y, C))


@pytest.mark.parametrize(
    ("data", "C"),
    [(clouds(40, 120), None), (clouds(90, 25), 1e6), (pixels(40, 120), 1), (pixels(90, 30), 1e-4)],
)
def test_it_gives_the_floats_that_the_long_decimals_give(data, C, request):
    slow = fit(*data, C)
    request.getfixturevalue("all_is_wide")
    request.getfixturevalue("no_cvxpy")
    quick = fit(*data, C)
    assert (quick.line, quick.b_interval) == (slow.line, slow.b_interval)
    assert_array_equal(quick.alpha, slow.alpha)
    assert_array_equal(quick.alpha_varies, slow.alpha_varies)


@pytest.mark.parametrize(("data", "C"), [(pixels(150, 784), 1), (clouds(600, 70), 100)])
def test_wide_data_closes_the_duality_gap(data, C, no_cvxpy):
    X, y = data
    found = soft_margin(X, y, C)
    w = (found.alpha * y) @ X
    slack = np.maximum(0, 1 - y * (X @ found.w + found.b) - 1e-13)
    assert found.alpha.min() == 0 and abs(found.alpha @ y) <= 1e-13 * found.alpha.sum()
    primal = found.w @ found.w / 2 + C * slack.sum()
    assert found.alpha.sum() - w @ w / 2 == pytest.approx(primal, rel=1e-10)
    assert_allclose(found.functional_margins, y * (X @ found.w + found.b), atol=1e-11)


def test_wide_overlap_has_a_witness(no_cvxpy):
    check(*clouds(500, 70), None, None)
    X, y = pixels(100, 400)
    y[-1] *= -1
    with pytest.raises(NotSeparableError) as caught:
        hard_margin(X, y)
    assert_array_equal(caught.value.witness, X[-1])


def test_a_bad_start_on_wide_data_is_solved_the_slow_way_or_refused(monkeypatch, request):
    X, y = clouds(60, 20)
    truth = soft_margin(X, y, 1)
    request.getfixturevalue("all_is_wide")
    monkeypatch.setattr(interior, "rough_line", lambda *_: Rough(np.zeros(60), np.ones(60)))
    assert soft_margin(X, y, 1).line == truth.line
    monkeypatch.setattr(limits, "MAX_POLISH", 100)
    with pytest.raises(UncertifiedError, match="fewer rows"):
        soft_margin(X, y, 1)


@pytest.fixture
def all_are_many(monkeypatch):
    monkeypatch.setattr(limits, "CVXPY_KERNEL_POINTS", 0)
    monkeypatch.setattr(kernel_polish, "_FEW", 1)
    monkeypatch.setattr(gram, "_EIGENVALUES", 4)


@pytest.mark.parametrize("data", SMALL[::2])
def test_the_way_for_many_points_gives_the_linear_solvers_answer(data, all_are_many):
    for C in (0.25, 100, np.inf):
        ours, truth = outcome(*data, C, kernel=linear), outcome(*data, C)
        assert (ours is None) == (truth is None)
        if truth is not None:
            assert_array_equal(ours.category, truth.category)
            assert_allclose(ours.alpha_range(), truth.alpha_range(), 1e-7, 1e-9)
            assert_allclose(ours.b_interval, truth.b_interval, 1e-7, 1e-9)


@pytest.mark.parametrize(
    ("d", "kernel", "C"), [(2, rbf(1), 1), (2, polynomial(3), 0.1), (10, rbf(0.2), 10)]
)
def test_many_points_against_libsvm(d, kernel, C, monkeypatch):
    monkeypatch.setattr(interior, "_SINGLE_PRECISION", 500)
    X, y = clouds(1010, d)
    X[-20:] = X[:20]
    ours, theirs = soft_margin(X, y, C, kernel=kernel), SVC(C=C, kernel=kernel, tol=1e-7).fit(X, y)
    assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=1e-3)
    assert ours.objective == pytest.approx(ours.dual_objective, rel=1e-10)
    alpha, (low, high) = np.zeros(len(y)), ours.alpha_range()
    alpha[theirs.support_] = abs(theirs.dual_coef_[0])
    assert (low - 0.01 * C <= alpha).all() and (alpha <= high + 0.01 * C).all()
    assert not ours.alpha_varies[20:-20].any()
    assert_array_equal(ours.alpha_varies[:20], ours.category[:20] == "free")


def test_rbf_on_wide_data_keeps_the_digits_of_near_points(monkeypatch):
    monkeypatch.setattr(kernels, "_SLOW", 0)
    X = clouds(20, 60)[0] + 1e6
    X = np.r_[X, X + 1e-6]
    squares = ((X[:, None] - X) ** 2).sum(axis=2)
    for gamma in (0.01, 1e10):
        assert_allclose(rbf(gamma)(X, X[5:]), np.exp(-gamma * squares[:, 5:]), rtol=1e-14)


@pytest.mark.parametrize("d", [2, 30])
@pytest.mark.parametrize("late", [False, True])
def test_many_points_do_not_hide_an_indefinite_kernel(d, late, all_are_many):
    X, y = clouds(40, d)
    X[:, 0] *= np.arange(40) == (39 if late else 2)
    X[2, 1:] = 0
    signs = np.r_[-1e-3, np.ones(d - 1)]
    where = "these" if late else "the first 4"
    with pytest.raises(ValueError, match=f"not positive semidefinite: on {where} points"):
        soft_margin(X, y, 1, kernel=lambda A, B: A * signs @ B.T)
