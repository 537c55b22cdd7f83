"""Fits with a kernel, against libsvm, the linear solver, and arithmetic with 120 digits."""

import copy
import pickle
from decimal import Decimal, localcontext

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel
from sklearn.svm import SVC

from svmviz import NotSeparableError, datasets, hard_margin, soft_margin
from svmviz.kernels import polynomial, rbf
from svmviz.svm import solve
from svmviz.svm.errors import UncertifiedError


def linear(A, B):
    return A @ B.T


def noisy_ring(seed, n=40, share=0.35):
    random = np.random.RandomState(seed)
    X = random.normal(size=(n, 2))
    size = np.hypot(*X.T) + 0.3 * random.normal(size=n)
    return X, np.where(size < np.quantile(size, share), 1, -1)


def on_a_grid(seed, n=14):
    """Small whole numbers: duplicates, opposite labels in one place, and points in a row."""
    random = np.random.RandomState(seed)
    return random.randint(-2, 3, (n, 2)).astype(float), np.r_[-1, 1, random.choice([-1, 1], n - 2)]


KERNELS = [rbf(1e-3), rbf(0.5), rbf(20), rbf(1e9), polynomial(2), polynomial(3, 0), linear]


@pytest.mark.filterwarnings("ignore:Solver terminated early")  # libsvm can circle for ever
@pytest.mark.parametrize("kernel", KERNELS, ids=lambda k: getattr(k, "__name__", repr(k)))
@pytest.mark.parametrize("data", [noisy_ring(0), on_a_grid(0, 40)], ids=["ring", "duplicates"])
@pytest.mark.parametrize("C", [0.05, 10])
def test_libsvm_agrees(kernel, data, C):
    X, y = data
    fit, new = soft_margin(X, y, C, kernel=kernel), noisy_ring(9)[0]
    theirs = SVC(C=C, kernel=kernel, tol=1e-6, max_iter=10**6).fit(X, y)
    assert fit.b_interval[0] - 1e-3 <= theirs.intercept_[0] <= fit.b_interval[1] + 1e-3
    sums = theirs.decision_function(new) - theirs.intercept_
    assert_allclose(fit.decision_function(new) - fit.b, sums, atol=2e-3, rtol=1e-3)
    assert fit.objective == pytest.approx(fit.dual_objective, rel=1e-8)
    assert fit.kkt().holds.all()
    assert set(fit.position[fit.category == "free"]) <= {"on margin"}
    alpha, (low, high) = np.zeros(len(y)), fit.alpha_range()
    alpha[theirs.support_] = abs(theirs.dual_coef_[0])
    if kernel != rbf(1e-3):  # where the dual is too flat for libsvm's single precision
        assert (low - 0.01 * C <= alpha).all() and (alpha <= high + 0.01 * C).all()


def outcome(X, y, C, **kernel):
    try:
        return hard_margin(X, y, **kernel) if np.isinf(C) else soft_margin(X, y, C, **kernel)
    except NotSeparableError:
        return None


TOYS = ["diagonal", "triangle", "intruder", "idle", "square", "pair", "xor", "lift"]
SMALL = [*map(datasets.toy, TOYS), *(on_a_grid(seed, 5 + seed) for seed in range(12))]


@pytest.mark.parametrize("data", SMALL)
def test_a_linear_kernel_gives_the_linear_solvers_exact_answer(data):
    for C in (1e-4, 0.25, 1, 100, np.inf):
        ours, exact = outcome(*data, C, kernel=linear), outcome(*data, C)
        assert (ours is None) == (exact is None)
        if exact is not None:
            for name in ("category", "position", "alpha_varies"):
                assert_array_equal(getattr(ours, name), getattr(exact, name), f"{name}, C={C}")
            for name in ("alpha", "b_interval", "slack", "margin", "objective"):
                assert_allclose(getattr(ours, name), getattr(exact, name), 1e-7, 1e-9, name)


def holds_exactly(fit, gamma):
    """Whether the true RBF problem has an optimum with this fit's categories."""
    with localcontext(prec=120):
        X, y = (np.vectorize(Decimal, [object])(part.tolist()) for part in (fit.X, fit.y))
        K = np.exp(-Decimal(gamma) * ((X[:, None] - X) ** 2).sum(axis=2))
        free, C = fit.category == "free", Decimal(fit.C)
        pull = np.where(fit.alpha == fit.C, C * y, Decimal(0))
        if not free.any():
            asked, rising = y - K @ pull, (fit.y > 0) == (fit.alpha == 0)
            return pull.sum() == 0 and max(asked[rising]) <= min(asked[~rising])
        ones = np.full((free.sum(), 1), Decimal(1))
        wanted = (y - K @ pull)[free, None]
        rows = np.block([[K[np.ix_(free, free)], ones, wanted], [ones.T, 0, -pull.sum()]])
        for k in range(len(rows)):  # Gauss-Jordan elimination
            pivot = rows[k] / rows[k, k]
            rows -= np.outer(rows[:, k], pivot)
            rows[k] = pivot
        pull[free], b = rows[:-1, -1], rows[-1, -1]
        alpha, margins = pull * y, y * (K @ pull + b)
        inside = all(0 < a < C for a in alpha[free])
        return inside and all(margins[fit.alpha == 0] >= 1) and all(margins[alpha == C] <= 1)


@pytest.mark.parametrize("gamma", [1e-12, 1e-7, 1e-4, 1e-3, 0.01, 1, 30])
def test_categories_are_true_or_refused(gamma):
    for seed, C in enumerate([1e-6, 0.1, 10, 1000, 1e6, np.inf]):
        X = noisy_ring(seed, 24)[0]
        for y in (noisy_ring(seed, 24)[1], np.resize([1, -1, -1, -1], 24)):
            try:
                fit = outcome(X, y, C, kernel=rbf(gamma))
            except UncertifiedError:
                assert gamma < 0.01 or C > 1000
            else:
                assert holds_exactly(fit, gamma), C


def test_the_limits_of_gamma():
    X, y = noisy_ring(1, share=0.25)
    alone = hard_margin(X, y, kernel=rbf(1e12))
    assert_allclose([alone.b, *alone.alpha], [-0.5, *np.where(y > 0, 1.5, 0.5)])
    X, y = datasets.blobs(30)
    gamma, line = 1e-6, soft_margin(X, y, 1)
    nearly_linear = soft_margin(X, y, 1 / (2 * gamma), kernel=rbf(gamma))
    assert_allclose(nearly_linear.functional_margins, line.functional_margins, atol=1e-3)


def test_cvxpy_solves_the_dual_by_itself_and_a_wrong_program_is_noticed(monkeypatch):
    X, y = noisy_ring(2)
    fit = soft_margin(X, y, 2, kernel=rbf(1))
    alpha, value = solve.solve_dual_with_cvxpy(rbf(1)(X, X), y, 2)
    assert_allclose([value, *alpha], [fit.objective, *fit.alpha], atol=1e-5)
    program = solve.dual_program
    monkeypatch.setattr(solve, "dual_program", lambda K, y, C: program(K, y, 2 * C))
    with pytest.raises(ValueError, match="different problem"):
        soft_margin(X, y, 2, kernel=rbf(1))


def test_a_drag_gives_the_answer_of_a_fresh_solve():
    (X, y), last, random = on_a_grid(3, 30), None, np.random.RandomState(0)
    for row in range(20):
        X[row] = random.randint(-2, 3, 2)
        last = solve.refit(last, X, y, 3, kernel=rbf(0.5))
        fresh = soft_margin(X, y, 3, kernel=rbf(0.5))
        assert_array_equal(last.category, fresh.category)
        assert_allclose(last.alpha, fresh.alpha, atol=1e-7)


def test_it_has_all_of_a_solution_but_w_and_the_line():
    X, y = datasets.penguins(classes=("Adelie", "Chinstrap"))
    fit = soft_margin(X, y, 1, kernel=polynomial(2), positive="Adelie")
    for name in ("w", "line"):
        with pytest.raises(ValueError, match="feature space"):
            getattr(fit, name)
        assert not hasattr(fit, name)
    assert repr(fit).startswith("Solution(C=1, polynomial of degree 2, b=")
    assert list(fit.table().columns[:3]) == [*X.columns, "class"]
    assert (fit.predict(X.iloc[:, ::-1]) == y).mean() > 0.95
    assert fit.decision_function(X.iloc[0]) == pytest.approx(fit.decision_function(X)[0])
    assert fit.decision_function(X[:0]).shape == (0,)
    assert_array_equal(fit.read(X, y).y, fit.y)
    for twin in (pickle.loads(pickle.dumps(fit)), copy.deepcopy(fit)):
        pd.testing.assert_frame_equal(twin.table(), fit.table())


def test_overlap_in_the_feature_space():
    X, y = noisy_ring(0)[0], noisy_ring(1)[1]
    with pytest.raises(NotSeparableError, match="with this kernel") as caught:
        hard_margin(X, y, kernel=polynomial(2))
    pull = caught.value.weights * y
    assert (abs(pull).sum(), pull @ polynomial(2)(X, X) @ pull) == pytest.approx((2, 0))
    with pytest.raises(NotSeparableError) as caught:
        hard_margin(np.r_[X, X[:1]], np.r_[y, -y[0]], kernel=rbf(1))
    assert np.flatnonzero(caught.value.weights).tolist() == [0, 40]
    assert pickle.loads(pickle.dumps(caught.value)).witness is None


@pytest.mark.parametrize(
    ("kernel", "cause"),
    [
        (lambda A, B: A @ B.T + A[:, :1], "not symmetric"),
        (lambda A, B: np.tanh(A @ B.T + 1), "not positive semidefinite"),
        (lambda A, B: -A @ B.T, "not positive semidefinite"),
        (lambda A, B: np.log(A @ B.T), "not a finite"),
        (lambda A, B: 1j * A @ B.T, "not a finite, real"),
        (polynomial(2000), "not a finite"),
        (lambda A, B: (A * B).sum(axis=1), r"shape \(40,\)"),
        (lambda A, B: A @ A.T, r"shape \(1, 1\)"),
        (lambda x, z: x @ z, "shape"),
        (lambda A, B: A @ B.T / len(A), "other rows"),
        (lambda A, B: None, "shape"),
        (rbf, "k\\(A, B\\)"),
        ("rbf", "must be a function"),
    ],
)
def test_what_is_no_kernel_is_told_why(kernel, cause):
    with pytest.raises(ValueError, match=cause) as caught:
        soft_margin(*noisy_ring(0), 1, kernel=kernel)
    assert "rounding" not in str(caught.value)


@pytest.mark.parametrize("returned", [np.float32, float])
@pytest.mark.parametrize("formula", [lambda A, B: A @ B.T, rbf_kernel, polynomial_kernel])
def test_a_kernel_in_single_precision_is_told_of_rounding(formula, returned):
    def kernel(A, B):
        return formula(A.astype(np.float32), B.astype(np.float32)).astype(returned)

    with pytest.raises(ValueError, match=r"float32.* rounding.* float64"):
        soft_margin(*datasets.penguins(), 1, kernel=kernel)


@pytest.mark.parametrize("bad", [0, -1, np.nan, np.inf, "scale", None, True])
def test_bad_settings(bad):
    with pytest.raises(ValueError, match="gamma"):
        rbf(bad)
    with pytest.raises(ValueError, match="degree"):
        polynomial(bad)
    with pytest.raises(ValueError, match="coef0"):
        polynomial(2, -1 if bad == 0 else bad)


def test_the_limit():
    with pytest.raises(ValueError, match="5,000 points"):
        soft_margin(
            *noisy_ring(0, 5001), 1, kernel=lambda A, B: pytest.fail("It should refuse first.")
        )


@pytest.mark.parametrize("seed", range(30))
def test_copies_share_their_alpha_however_large_the_kernels_values(seed):
    places = np.array([-2.5] * 5 + [-2, -1, 0, 0, 0.5, 0.5, 0.5, 1, 2, 3])
    y = np.array([-1] * 10 + [1] * 5)
    order = np.random.RandomState(seed).permutation(len(y))
    X = np.column_stack([places, places])[order]
    fit = soft_margin(X, y[order], 1000, kernel=polynomial(4))
    copies = fit.alpha[places[order] == -2.5]
    assert copies.min() > 0
    assert_allclose(copies, copies.mean(), rtol=1e-6)


def test_rounding_leaves_no_speck_of_alpha_where_opposite_labels_cancel():
    a, b, c = (-1.26, -1.41), (1.41, 2.29), (-1.28, -1.2)
    X = [a, b, (-2.82, -1.38), c, (-1.08, -1.49), a, c, b, b, b]
    y = [-1, 1, -1, -1, -1, 1, -1, 1, -1, -1]
    fit = soft_margin(X, y, 10, kernel=polynomial(4))
    assert_array_equal(fit.alpha, [10 if point in (a, b) else 0 for point in X])
