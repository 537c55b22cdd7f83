"""General statements of the course, and the cases that show why each needs its condition."""

import re

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.stats import binomtest
from sklearn.svm import SVC, SVR

import svmviz
from svmlessons.handwritten_digits import trials
from svmlessons.the_dual.labs import six_points
from svmlessons.training import methods
from svmlessons.which_line import data
from tests.lessons.reading import COURSE, prose

TEXTS = [*sorted(COURSE.glob("[0-9]*.ipynb")), *sorted(COURSE.glob("lectures/*.ipynb"))]


def scattered(seed, n=12):
    random = np.random.RandomState(seed)
    return random.normal(size=(n, 2)), np.resize([-1, -1, 1], n)


def failures_when_left_out(X, y, C):
    failed = 0
    for row in range(len(y)):
        fit = svmviz.soft_margin(np.delete(X, row, axis=0), np.delete(y, row), C)
        failed += fit.predict(X[row]) != y[row]
    return failed


@pytest.mark.parametrize("seed", range(5))
def test_each_class_has_a_support_vector_on_its_margin_line(seed):
    X, y = scattered(seed)
    X[:, 0] += 4 * y
    model = SVC(kernel="linear", C=1e4, tol=1e-8).fit(X, y)
    holders = model.support_
    assert set(y[holders]) == {-1, 1}
    assert y[holders] * model.decision_function(X[holders]) == pytest.approx(1, abs=1e-4)
    assert "**Each class has at least one support vector.** To see why" in prose("03")


def test_the_soft_margin_resists_an_outlier_only_at_a_small_C():
    X = np.array([[-3], [-2.5], [-2], [1.5], [2], [2.5], [3]])
    y = np.array([-1, -1, -1, -1, 1, 1, 1])
    models = [SVC(kernel="linear", C=C).fit(X, y) for C in (0.1, 100)]
    assert [model.predict(X[3:4])[0] for model in models] == [1, -1]
    assert "if $C$ is small enough" in prose("04")


def test_the_multipliers_of_the_kkt_lab_are_unique():
    """Stationarity is linear in α, so a linear program finds the range of each α."""
    X, y = six_points()
    fit = svmviz.soft_margin(X, y, 1)
    margins = fit.functional_margins.round(9)
    bounds = np.column_stack([margins < 1, margins <= 1]).astype(float)
    A, b = np.vstack([X.T * y, y]), [*fit.w, 0]
    for row, unit in enumerate(np.eye(len(y))):
        ends = [linprog(sign * unit, A_eq=A, b_eq=b, bounds=bounds).x[row] for sign in (1, -1)]
        assert ends == pytest.approx([fit.alpha[row]] * 2)
    assert "free" in fit.category and "This optimum is unique" in prose("07")


@pytest.mark.parametrize("seed", range(3))
def test_a_large_gamma_fits_every_point_only_with_a_large_C(seed):
    X, y = scattered(seed)
    large, small = (SVC(C=C, gamma=1e4).fit(X, y) for C in (2, 0.1))
    assert (large.predict(X) == y).all() and len(large.support_) == len(y)
    assert (small.predict(X) == -1).all()
    assert "With a small $C$, a large $\\gamma$ can underfit" in prose("11")
    assert "At a small $C$, a large $\\gamma$ can underfit" in prose("lectures/lecture-3")


def test_on_the_digits_a_larger_gamma_underfits_at_a_small_C():
    X, y = trials.training()
    errors = [np.sum(SVC(C=0.1, gamma=gamma).fit(X, y).predict(X) != y) for gamma in (0.3, 3)]
    assert errors[1] > 10 * errors[0]
    assert "With a small $C$, a large $\\gamma$ can underfit" in prose("11")


def test_leaving_one_out_fails_at_most_once_for_each_support_vector_if_a_point_is_free():
    X, y = scattered(0)
    X[:, 0] += y
    fit = svmviz.soft_margin(X, y, 1)
    assert "free" in fit.category
    assert 0 < failures_when_left_out(X, y, 1) <= len(fit.support) < len(y)
    assert "**If some point is free,**" in prose("11")


def test_with_no_free_point_a_non_sv_can_fail():
    X, y = np.array([[-1], [1], [2]]), np.array([-1, 1, 1])
    assert list(svmviz.soft_margin(X, y, 0.1).category) == ["bounded", "bounded", "non-SV"]
    without, (w, b) = svmviz.soft_margin(X[:2], y[:2], 0.1), (0.2, -0.7)
    cost = w**2 / 2 + 0.1 * np.maximum(0, 1 - y[:2] * (w * X[:2, 0] + b)).sum()
    assert cost == pytest.approx(without.objective) and w * X[2, 0] + b < 0


def test_the_logistic_weights_grow_until_every_line_has_a_point_on_the_wrong_side():
    """Points that no line separates are not enough: here two of them can rest on the boundary."""
    X, y = np.array([[1.0, 0], [0, 1], [0, 1], [0.5, 0]]), np.array([1, 1, -1, -1])
    growing, stopped = (
        np.linalg.norm(methods.descend("logistic", X[:n], y[:n], 2000, 1)[[1000, -1]], axis=1)
        for n in (3, 4)
    )
    assert growing[1] > growing[0] + 0.5
    assert stopped[1] == pytest.approx(stopped[0])


def test_in_regression_a_larger_C_never_raises_the_loss_and_a_far_point_pulls_no_harder():
    X, _ = scattered(0)
    x, y = X[:, :1], X.sum(axis=1)
    models = [SVR(kernel="linear", C=C, epsilon=0.2, tol=1e-8).fit(x, y) for C in (0.01, 0.1, 1)]
    losses = [np.maximum(0, abs(y - model.predict(x)) - 0.2).sum() for model in models]
    assert losses == sorted(losses, reverse=True)
    highest = np.argmax(y - models[-1].predict(x))
    y[highest] += 1000
    moved = SVR(kernel="linear", C=1, epsilon=0.2, tol=1e-8).fit(x, y)
    assert moved.predict(x) == pytest.approx(models[-1].predict(x), abs=1e-4)
    assert "never raises the total loss" in prose("14")
    assert "a more extreme $y$ does not drag the line any farther" in prose("14")


@pytest.mark.parametrize("path", TEXTS, ids=lambda path: path.stem)
def test_a_letter_has_one_meaning(path):
    """d counts features, L is the Lagrangian and P is the primal cost."""
    text = prose(str(path.relative_to(COURSE).with_suffix("")))
    formulas = " ".join(re.findall(r"(?s)\$+(.*?)\$+", text))
    letters = set(re.findall(r"(?<![\w\\(#])[dLP](?![A-Za-z])", formulas))
    assert "d" not in letters or re.search(r"\$?d\$? (\\text\{ )?(features|coordinates)", text)
    assert "L" not in letters or re.search("Lagrangian|Subtract multiplier", text)
    assert "P" not in letters or "primal cost" in text


def test_logistic_regression_also_beats_the_hard_margin_on_400_more_training_sets():
    logistic, svm = [], []
    for number in range(51, 451):
        (X, y), (new, truth) = data.training_set(number), data.new_points(number)
        logistic.append(np.sum(data.logistic(X, y).predict(new) != truth))
        svm.append(np.sum(SVC(kernel="linear", C=1e6, tol=1e-6).fit(X, y).predict(new) != truth))
    gain = np.subtract(svm, logistic)
    assert binomtest(np.sum(gain > 0), np.count_nonzero(gain)).pvalue < 1e-6
    for name in ("01", "lectures/lecture-1"):
        assert f"{np.mean(logistic):.1f} against {np.mean(svm):.1f}" in prose(name)


def test_c_limits_each_multiplier_but_not_the_effect_of_a_far_point():
    X, y = svmviz.datasets.blobs(20, gap=6)
    assert SVC(kernel="linear").fit(X, y).score(X, y) == 1
    fit = svmviz.soft_margin([*X, (400, 400)], [*y, -1], 1)
    assert fit.alpha.max() <= 1 and np.mean(fit.predict(X) != y) >= 0.25
