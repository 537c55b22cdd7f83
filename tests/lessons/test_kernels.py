"""Notebook 11 and lecture 3: their numbers, their labs, and what their checks say."""

import math

import cvxpy as cp
import numpy as np
import pytest
from numpy.testing import assert_allclose

from svmlessons.kernels import examples, exercises, labs
from svmviz import hard_margin, kernels, soft_margin
from tests.lessons.reading import assert_wrong, choose, drawn, notes, prose


def test_the_predictions_by_hand():
    fit = hard_margin([-1, 0, 1], [1, -1, 1], kernel=kernels.polynomial(2))
    assert_allclose(
        [*fit.alpha, fit.b, fit.decision_function(2), fit.margin], [1, 2, 1, -1, 7, 0.5]
    )
    fit = hard_margin([-2, 0, 2], [-1, 1, -1], kernel=kernels.polynomial(2))
    assert_allclose(fit.alpha, [1 / 16, 1 / 8, 1 / 16])
    assert exercises.predict.check((fit.b, fit.decision_function(3)))


@pytest.mark.parametrize("degree", [1, 2, 3])
def test_the_bars_are_the_weights_of_the_linear_svm_on_the_features(degree):
    X, y = examples.wave()
    lifted = examples.features(X, degree)
    assert lifted.shape[1] == math.comb(2 + degree, degree)
    assert_allclose(lifted @ lifted.T, kernels.polynomial(degree)(X, X))
    lab = choose(labs.polynomial(), "A wave").update(degree=degree)
    lengths = [bar.vertices[1, 0] for bar in drawn(lab, "weights")[0].get_paths()]
    assert_allclose(lengths, soft_margin(lifted, y, 10).w, atol=1e-7)


@pytest.mark.parametrize(
    ("preset", "used"), [("A ring", {"x₁²", "x₂²"}), ("Four corners", {"x₁x₂"})]
)
def test_each_shape_uses_the_features_that_the_answer_names(preset, used):
    lab = choose(labs.polynomial(), preset).update(degree=2)
    sizes = np.array([abs(bar.vertices[1, 0]) for bar in drawn(lab, "weights")[0].get_paths()])
    assert {examples.NAMES[k] for k in np.flatnonzero(sizes > sizes.max() / 3)} == used


def test_the_wave_needs_degree_three():
    lab = labs.polynomial()
    assert [notes(lab.update(degree=p)).readouts["errors"] == "0" for p in (1, 2, 3)] == [0, 0, 1]


def test_the_counts_of_features():
    millions = math.comb(64 + 5, 5) // 10**6
    assert f"For 64 pixels and degree 5, it is over {millions} million" in prose("11")


def test_the_bumps_add_up_to_the_score():
    lab = labs.bumps().update(total=True, gamma=1)
    fit = soft_margin(lab.state["X"], lab.state["y"], 3, kernel=kernels.rbf(1))
    x, f = drawn(lab, "score")[0].get_data()
    assert_allclose(f, fit.decision_function(x[:, None]), atol=1e-8)


def test_every_stop_of_gamma_and_C_has_a_fit_and_a_place_on_the_curve():
    lab = labs.islands().update(validate=True)
    for C in (1, 10, 100, 1000):
        lab.update(C=C, gamma=10)
        curve = dict(drawn(lab, "validation")[0].get_xydata())
        assert notes(lab).readouts["validation errors"] == f"{curve[1]:.3g}%"


def test_the_similarity_that_is_no_kernel():
    x, c = np.array([-0.8, 0, 0.8]), np.array([1, -1, 1])
    assert c @ labs.SIMILARITIES["1 if near, else 0"](x[:, None], x) @ c == -1


def test_any_feature_map_is_accepted_and_a_wrong_term_is_named():
    def phi(one=3, linear=6**0.5, mixed=2**0.5, more=()):
        return lambda a, c: [one, linear * a, linear * c, a * a, c * c, mixed * a * c, *more]

    check = exercises.feature_map.check
    assert check(lambda a, c: np.outer([a, c, 3**0.5], [a, c, 3**0.5]).ravel())
    assert check(phi(linear=2.449, mixed=-1.414, more=[0]))
    assert_wrong(check(phi(one=9)), "take a root")
    assert_wrong(check(phi(linear=6)), "x₁z₁ has the factor 6. Your dot product has 36")
    assert_wrong(check(phi(mixed=1)), "x₁x₂z₁z₂ has the factor 2. Your dot product has 1.")
    assert_wrong(check(phi(mixed=0)), "missing")
    assert_wrong(check(lambda a, c: [a**3, c]), "terms that k does not have")


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        ("cap", "above C"),
        ("balance", "Σ α y"),
        ("half", "½"),
        ("labels", "np.outer"),
        ("each", "one sum"),
    ],
)
def test_a_slip_in_the_dual_is_named(slip, words):
    def solve(K, y, C):
        alpha, Q = cp.Variable(len(y)), K if slip == "labels" else np.outer(y, y) * K
        D = cp.sum(alpha) - cp.quad_form(alpha, cp.psd_wrap(Q)) / (1 if slip == "half" else 2)
        rules = {"sign": alpha >= 0, "cap": alpha <= C, "balance": alpha @ y == 0}
        rules |= {"balance": cp.multiply(y, alpha) == 0} if slip == "each" else {}
        cp.Problem(cp.Maximize(D), [rule for name, rule in rules.items() if name != slip]).solve()
        return alpha.value

    assert_wrong(exercises.dual.check(solve), words)


def test_the_verdicts_on_the_six_functions_are_true():
    x = np.linspace(-2, 3, 9)[:, None]
    z, k1, k2 = x.T, np.exp(-((x - x.T) ** 2)), (1 + x * x.T) ** 2
    six = [3 * k1 + k2, k1 - k2, x * z + x, (x - z) ** 2, np.sin(x) * np.sin(z) * k1]
    verdicts = [
        "not symmetric"
        if not np.allclose(K, K.T)
        else ("kernel" if np.linalg.eigvalsh(K)[0] > -1e-9 else "not PSD")
        for K in [*six, (2 + 2 * x * z) ** 3]
    ]
    assert exercises.which.check(verdicts)
    assert_wrong(exercises.which.check(["kernel"] * 6), "B: ")


def test_a_counterexample_must_be_one():
    assert exercises.witness.check((-2, 1))
    assert_wrong(exercises.witness.check((1, 1)), "one positive and one negative")
    assert_wrong(exercises.witness.check((1, -3)), "other sizes")
