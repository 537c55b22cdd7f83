"""Notebook 12: its methods against cvxpy, and its numbers."""

import cvxpy as cp
import numpy as np
import pytest
from numpy.testing import assert_allclose

from svmlessons.training import exercises, labs, methods
from svmviz import datasets, kernels, soft_margin
from tests.lessons.reading import notes, press


def gradient(w, X, y, lam):
    w, nudge, X = np.array(w, float), 1e-5 * np.eye(2), np.array(X, float)
    return (methods.cost(w + nudge, X, y, lam) - methods.cost(w - nudge, X, y, lam)) / 2e-5


def test_the_subgradients_and_the_step_by_hand():
    assert_allclose(gradient((1, 0), [(2, 1), (1, 4)], np.array([1, -1]), 1), (1.5, 2))
    X, y = [(3, 1), (1, 1.5), (-1, -0.5), (0, 2)], np.array([1, 1, -1, -1])
    assert exercises.subgradient.check(gradient((1, -1), X, y, 0.5).round(6))
    assert_allclose(methods.pegasos_step(np.array([4, 0]), np.array([1, 2]), -1, 0.5, 4), (2.5, -1))


@pytest.mark.parametrize(("m", "slopes"), [(0, [-1]), (1, [-1, -0.5, 0]), (2, [0])])
def test_which_slopes_are_subgradients(m, slopes):
    lab = labs.subgradient().update(place=[m, max(0, 1 - m)])
    tried = (-1.5, -1, -0.5, 0, 0.5)
    assert [g for g in tried if "is a sub" in notes(lab.update(slope=g)).sentence] == slopes


@pytest.mark.parametrize("lam", [0.1, 0.5, 2])
def test_pegasos_closes_on_cvxpys_optimum(lam):
    (X, y), w = labs.clouds(), cp.Variable(2)
    J = lam / 2 * cp.sum_squares(w) + cp.sum(cp.pos(1 - cp.multiply(y, X @ w))) / len(y)
    cp.Problem(cp.Minimize(J)).solve(solver=cp.CLARABEL)
    assert_allclose(labs.best_w(X, y, lam), w.value, atol=1e-5)
    assert methods.cost(methods.pegasos(X, y, lam, 5000)[1][-1], X, y, lam) < J.value + 1e-3


@pytest.mark.parametrize("seed", range(4))
def test_smo_climbs_inside_the_box_to_the_optimum(seed):
    (X, y), kernel = datasets.blobs(16, gap=2, seed=seed), kernels.rbf(0.4)
    K = kernel(X, X)
    path = np.array([alpha for _, alpha in methods.smo(K, y, 1.5, 5000)])
    D = path.sum(axis=1) - ((path * y) @ K * path * y).sum(axis=1) / 2
    assert (np.diff(D) > -1e-12).all() and abs(path - 0.75).max() <= 0.75 + 1e-12
    assert_allclose(path @ y, 0, atol=1e-12)
    assert_allclose(path[-1], soft_margin(X, y, 1.5, kernel=kernel).alpha, atol=1e-4)


def test_the_smo_steps_by_hand():
    K, y = np.diag([4.0, 0]), np.array([1, -1])
    assert methods.peak(np.zeros(2), 0, 1, K, y) == 0.5
    assert methods.smo_step(np.zeros(2), 0, 1, K, y, 0.3) == (0.3, 0.3)
    # A third point, whose column of K gives the pair the exercise's errors.
    K, y, alpha = (
        np.array([[2, 1, -0.9], [1, 4, 1.6], [0, 0, 0]]),
        np.array([1, 1, -1]),
        [0.3, 0.4, 1],
    )
    assert_allclose((K @ (alpha * y) - y)[:2], (0.9, -0.7))
    assert exercises.smo_by_hand.check(
        np.round(methods.smo_step(np.array(alpha), 0, 1, K, y, 1), 9)
    )


@pytest.mark.parametrize("C", [0.25, 0.5, 1, 2])
def test_the_labs_gap_holds_the_optimum(C):
    best, lab = soft_margin(labs.SMO_X, labs.SMO_Y, C).objective, labs.smo().update(C=C)
    for _, alpha in methods.smo(labs.SMO_X @ labs.SMO_X.T, labs.SMO_Y, C, 12):
        line, P, D = labs.line_and_bounds(alpha, C)
        assert D - 1e-9 <= best <= P + 1e-9
        assert line.objective(labs.SMO_X, labs.SMO_Y, C) == pytest.approx(P)
    assert press(press(lab, "Next step"), "Next step").state["step"] == 2


def test_only_the_logistic_weights_keep_growing():
    X, y = (np.delete(part, 5, axis=0) for part in labs.clouds())
    hinge, logistic = (methods.descend(loss, X, y, 400, 0.25)[100:] for loss in methods.SLOPES)
    assert np.ptp(hinge, axis=0).max() == 0 and (y * (X @ hinge[0]) >= 1).all()
    assert (np.diff(np.hypot(*logistic.T)) > 0).all()
