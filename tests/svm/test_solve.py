import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from decimal import Inexact, localcontext
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import linprog
from sklearn.datasets import load_breast_cancer
from sklearn.svm import SVC

from svmviz.datasets import blobs, penguins, toy
from svmviz.svm import NotSeparableError, breakpoints, hard_margin, soft_margin, solve
from svmviz.svm.errors import UncertifiedError
from svmviz.svm.exact import active_set, conditioning
from svmviz.svm.exact.polish import Rough
from tests.svm import exact
from tests.svm.families import FAMILIES, TIED, check, fit

pytestmark = pytest.mark.filterwarnings("error")


def cases(name):
    found = json.loads((Path(__file__).parent / "cases" / name).read_text(encoding="utf-8"))
    return {case["name"]: case for case in found}


EXACT, PUBLISHED = cases("exact.json"), cases("published.json")


@pytest.mark.parametrize("start", ["cvxpy", "nothing", "nonsense"])
@pytest.mark.parametrize("name", EXACT)
def test_known_answer_whatever_the_start(name, start, monkeypatch):
    case = EXACT[name]
    n = len(case["y"])
    share = np.zeros(n) if start == "nothing" else np.resize([1, 0.3, 0, 0.9, 1], n)
    if start != "cvxpy":
        monkeypatch.setattr(conditioning, "in_good_units", lambda *_: Rough(share, np.ones(n)))
    truth = {key: value for key, value in case["expect"].items() if key != "separable"}
    check(case["X"], case["y"], case["C"], truth if truth["w"] else None)


@pytest.mark.parametrize("family", FAMILIES)
def test_fresh_cases_against_exact_fractions(family):
    for seed in range(10):
        rng = np.random.default_rng(seed)
        X, y, C = family(rng)
        truth = exact.answer(X, y, C)
        check(X, y, C, truth)
        if family in TIED and C is not None:
            turn = np.linalg.qr(rng.normal(size=(X.shape[1],) * 2))[0]
            check(X @ turn @ turn.T, y, C, truth)  # the same points, with ties blurred by rounding


def test_published_examples():
    solved = {name: fit(case["X"], case["y"], case["C"]) for name, case in PUBLISHED.items()}
    printed = {name: case["published"] for name, case in PUBLISHED.items()}
    for name in ("li_hang_example_7_1", "lfd_problem_8_2"):
        assert (list(solved[name].w), solved[name].b) == (printed[name]["w"], printed[name]["b"])
    assert (solved["lfd_problem_8_2"].objective, solved["lfd_problem_8_2"].margin) == (0.5, 1)

    islr, line = solved["islr_ch9_ex3"], printed["islr_ch9_ex3"]["hyperplane_unnormalised"]
    assert (list(islr.w / 2), islr.b / 2) == (line["w"], line["b"])
    assert list(islr.support) == printed["islr_ch9_ex3"]["support_indices"]
    assert not islr.alpha_is_unique

    ours, theirs = solved["sklearn_test_svm"], printed["sklearn_test_svm"]
    assert (list(ours.alpha), ours.b) == (theirs["alpha"], theirs["b"])
    scores = soft_margin(ours.X, ours.y, 0.1).decision_function(ours.X)
    assert scores == approx(theirs["at_C_0_1"]["decision_values"], abs=0.01)


@pytest.mark.parametrize(
    ("data", "C", "w", "b", "alpha"),
    [
        (toy("diagonal"), None, [0.5, 0.5], -1, [0.25, 0, 0.25, 0]),
        (toy("diagonal"), 0.25, [0.5, 0.5], -1, [0.25, 0, 0.25, 0]),
        (toy("triangle"), None, [1, 1], -1, [1, 0.5, 0.5, 0]),
        (toy("triangle"), 0.5, [0.5, 0.5], 0, [0.5, 0.25, 0.25, 0]),
        (toy("triangle"), 0.01, [0.01, 0.01], 0.98, [0.01, 0.005, 0.005, 0]),
        (toy("intruder"), None, [4, 0], -7, [0, 0, 8, 4, 4, 0]),
        (toy("intruder"), 8, [4, 0], -7, [0, 0, 8, 4, 4, 0]),
        (toy("intruder"), 4, [2, 0], -3, [0, 0, 4, 2, 2, 0]),
        (toy("intruder"), 1, [1, 0], -1, [1 / 4, 0, 1, 5 / 8, 5 / 8, 0]),
        (toy("intruder"), 0.5, [1, 0], -1, [3 / 8, 0, 1 / 2, 7 / 16, 7 / 16, 0]),
        (toy("idle"), None, [1, 0], 0, [0.5, 0.5, 0]),
        (toy("square"), None, [1, 0], 0, [0.25] * 4),
        (toy("pair"), 0.25, [0.5, 0], 0, [0.25, 0.25]),
        (toy("pair"), 1 / (2 * 5), [0.2, 0], 0, [0.1, 0.1]),
        (toy("xor"), 1, [0, 0], 0, [1] * 4),
        (([[0, 0], [2, 2]], [-1, 1]), None, [0.5, 0.5], -1, [0.25, 0.25]),
        (([[0, 0], [2, 0]], [-1, 1]), None, [1, 0], -1, [0.5, 0.5]),
        (([[0, 0], [1000, 1000]], [-1, 1]), None, [1e-3, 1e-3], -1, [1e-6, 1e-6]),
        (([[0, 0], [1, 0]], [-1, 1]), 1, [1, 0], -0.5, [1, 1]),
        (([[0, 0], [0, 0], [2, 0], [2, 0]], [-1, -1, 1, 1]), None, [1, 0], -1, [0.25] * 4),
        (([-2, -1, 1, 2, -3], [-1, -1, 1, 1, 1]), 1, [2 / 3], 1 / 3, [8 / 9, 1, 8 / 9, 0, 1]),
    ],
)
def test_hand_answers_to_the_last_digit(data, C, w, b, alpha):
    solution = fit(*data, C)
    assert (list(solution.w), solution.b, list(solution.alpha)) == (w, b, alpha)


@pytest.mark.parametrize(
    "X",
    [
        [[-1.2, -1.6], [1.2, 1.6], [1.2, 1.6], [-1, 2], [-8e-10, 6e-10]],
        1e9 + np.array([[0.1, 0.3], [0.2, 0.6], [0.3, 0.9], [-1, 2], [-0.1, 0.7]]),
    ],
    ids=["across a narrow gap", "far from the origin"],
)
def test_ties_on_a_slanted_margin(X):
    y = [-1, -1, -1, 1, 1]
    check(X, y, None, exact.answer(X, y, None))
    assert not hard_margin(X, y).alpha_is_unique


def test_many_standardised_duplicates():
    X, y = blobs(20_000, gap=2)
    assert_optimal(soft_margin(np.rint(X) / 1.2345, y, 1))


def test_interval_of_b():
    assert soft_margin(*toy("pair"), 0.25).b_interval == (-0.5, 0.5)
    assert soft_margin([[0, 0], [1, 0]], [-1, 1], 1).b_interval == (-1, 0)
    assert soft_margin([-1, 1, 4], [-1, 1, 1], 0.1).b_interval == (0.2, 0.8)


def test_steep_line():
    assert hard_margin([[0, 0], [2, 0.01]], [-1, 1]).w == approx(np.array([4, 0.02]) / 4.0001)


def test_lifting_separates():
    x, y = toy("lift")
    lifted = hard_margin(np.hstack([x, x**2]), y)
    assert (list(lifted.w), lifted.b) == ([0, 2 / 3], -5 / 3)


def test_penguins():
    solution = hard_margin(*penguins())
    assert (list(solution.w), solution.b) == ([30 / 29, -70 / 29], -92 / 29)
    with pytest.raises(NotSeparableError, match="soft_margin"):
        hard_margin(*penguins(classes=("Adelie", "Chinstrap")))


def test_a_huge_C_does_not_hide_the_points_that_hold_the_line():
    solution = soft_margin([0, 0, -2, 2], [-1, 1, -1, 1], 1e10)
    assert list(solution.alpha) == [1e10, 1e10, 0.125, 0.125]


@pytest.mark.parametrize("family", TIED)
def test_rotation_shift_order_scale_and_swap(family):
    for seed in range(20, 30):
        rng = np.random.default_rng(seed)
        X, y, C = family(rng)
        C, d = min(C or 3, 100), X.shape[1]
        turn, order = np.linalg.qr(rng.normal(size=(d, d)))[0], rng.permutation(len(y))
        first = soft_margin(X, y, C)
        moved = soft_margin((X[order] @ turn + rng.normal(size=d)) * 7, -y[order], C / 49)
        assert -7 * moved.w == approx(first.w @ turn, abs=1e-10)
        assert moved.w.any() == first.w.any()
        assert 49 * moved.alpha == approx(first.alpha[order], abs=1e-9 * C)
        assert (moved.category == first.category[order]).all()
        assert (moved.position == first.position[order]).all()
        assert moved.alpha_is_unique == first.alpha_is_unique


@pytest.mark.parametrize(("d", "C"), [(1, 1), (2, 0.01), (2, 10), (5, 1), (80, 0.1)])
def test_agrees_with_scikit_learn(d, C):
    y = np.resize([-1, 1, 1], 61)
    X = np.random.default_rng(d).normal(size=(61, d)) + 0.6 * y[:, None]
    ours, theirs = soft_margin(X, y, C), SVC(kernel="linear", C=C, tol=1e-9).fit(X, y)
    assert ours.w == approx(theirs.coef_[0], abs=1e-4)
    assert ours.b == approx(theirs.intercept_[0], abs=1e-4)
    assert list(ours.support) == sorted(theirs.support_)


def assert_optimal(solution):
    """A feasible α whose dual value meets the primal's proves both optimal."""
    X, y, alpha = solution.X, solution.y, solution.alpha
    assert ((alpha >= 0) & (alpha <= solution.C)).all()
    assert abs(alpha @ y) <= 1e-10 * alpha.sum()
    pull = (alpha * y) @ X
    assert alpha.sum() - pull @ pull / 2 == approx(solution.objective, rel=1e-7)
    assert (y * (X @ solution.w + solution.b) >= 1 - solution.slack - 1e-8).all()


@pytest.mark.parametrize("C", [None, 1e-3, 1e3])
def test_raw_breast_cancer(C):
    assert_optimal(fit(*load_breast_cancer(return_X_y=True), C))


@pytest.mark.parametrize(("gap", "C"), [(3, 1), (1, 1e-9), (3, 1e9), (12, None)])
def test_many_points(gap, C):
    assert_optimal(fit(*blobs(10_000, gap=gap), C))


def test_many_points_with_no_line():
    X, y = blobs(10_000, gap=0)[0], np.arange(10_000) % 5 == 0
    solution = soft_margin(X, y, 1)
    assert_optimal(solution)
    assert (list(solution.w), solution.b, solution.margin) == ([0, 0], -1, np.inf)
    assert not solution.alpha_is_unique
    check(X, solution.y, None, None)


def scattered(n, every):
    X = np.random.default_rng(0).normal(size=(n, 2))
    X[0] = 0
    return X, np.arange(n) % every == 0


@pytest.mark.parametrize(("n", "every"), [(4_000, 10), (6_000, 10), (6_000, 100)])
def test_the_range_of_alpha_among_thousands_of_ties(n, every):
    X, y = scattered(n, every)
    solution = soft_margin(X, y, 1)
    low, high = solution.alpha_range()
    assert (list(low), list(high), list(solution.alpha_varies)) == (list(y), [1] * n, list(~y))


@pytest.mark.parametrize("every", [4, 12, 60])
def test_the_range_of_alpha_against_one_linear_program_per_end(every):
    X, y = scattered(60, every)
    solution = soft_margin(X, y, 1)
    assert not solution.w.any()
    A, total = np.c_[X[~y], np.ones((~y).sum())].T, [*X[y].sum(axis=0), y.sum()]
    for sign, ends in zip((1, -1), solution.alpha_range(), strict=True):
        found = [linprog(sign * e, A_eq=A, b_eq=total, bounds=(0, 1)).fun for e in np.eye(len(A.T))]
        assert sign * ends[~y] == approx(found, abs=1e-8)


def test_too_long_a_search_for_the_range_is_refused():
    solution = soft_margin(*scattered(6_000, 6_000), 1)
    assert solution.alpha_varies.sum() == 5_999
    with pytest.raises(ValueError, match="sample of the rows"):
        solution.alpha_range()


@pytest.mark.parametrize("shape", [(500_001, 1), (100_000, 21), (5_001, 200), (201, 20_000)])
def test_too_large_is_refused(shape):
    with pytest.raises(ValueError, match=r"too large.*fewer rows"):
        soft_margin(np.zeros(shape), np.arange(shape[0]) % 2, 1)


@pytest.mark.parametrize(
    "call", [hard_margin, breakpoints, partial(soft_margin, C=1, kernel=np.dot)]
)
def test_too_large_is_refused_before_a_cell_is_read(call):
    with pytest.raises(ValueError, match="too large"):
        call(np.broadcast_to("text", (60_000, 784)), np.arange(60_000) % 2)


@pytest.mark.parametrize("unit", [1e-49, 1e49])
@pytest.mark.parametrize("C", [None, 1e-100, 1e100])
def test_the_ends_of_the_allowed_scales(unit, C):
    X, y = [[-unit], [unit], [2 * unit]], [-1, 1, 1]
    check(X, y, C, exact.answer(X, y, C))


def test_a_stalled_polish_gives_no_answer(monkeypatch):
    monkeypatch.setattr(conditioning, "in_good_units", lambda *_: Rough(np.zeros(6), np.ones(6)))
    monkeypatch.setattr(active_set.Basis, "add", lambda *_: None)
    with pytest.raises(UncertifiedError, match="Standardise"):
        soft_margin(*toy("intruder"), 1)


def test_threads_do_not_mix_their_problems():
    def weights(seed):
        return list(soft_margin(*blobs(30, seed=seed), 1).w)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(weights, range(24))) == list(map(weights, range(24)))


def test_the_users_decimal_settings_do_not_matter():
    with localcontext(prec=2, traps=[Inexact]):
        assert hard_margin(*penguins()).b == -92 / 29


def test_the_mathematics_imports_no_drawing():
    code = "import sys, svmviz.svm; sys.exit(bool({'matplotlib', 'ipywidgets'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("seed", range(6))
def test_a_drag_gets_the_same_answers_as_fresh_solves(seed):
    random = np.random.default_rng(seed)
    X, y = random.integers(-3, 4, (14, 2)).astype(float), np.resize([-1, 1], 14)
    C, last = [0.1, 1, 1000][seed % 3], None
    for _ in range(25):
        X[random.integers(14)] = random.integers(-3, 4, 2)
        last, fresh = solve.refit(last, X, y, C), solve.soft_margin(X, y, C)
        assert list(last.category) == list(fresh.category)
        assert [*last.w, *last.b_interval] == pytest.approx([*fresh.w, *fresh.b_interval])
        assert last.alpha == pytest.approx(fresh.alpha)


def test_a_drag_with_the_hard_margin():
    X, y = toy("triangle")
    last = hard_margin(X, y)
    X[1] = 1, 0
    assert solve.refit(last, X, y, np.inf).line == hard_margin(X, y).line
    X[1] = 0, 0
    with pytest.raises(NotSeparableError):
        solve.refit(last, X, y, np.inf)
