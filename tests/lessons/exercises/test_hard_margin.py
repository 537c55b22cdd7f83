"""Notebook 03: its exercises, and what its prose says that the labs show."""

import warnings

import cvxpy as cp
import numpy as np
import pytest

from svmlessons.hard_margin import exercises, labs
from svmviz import Line, datasets, hard_margin
from tests.lessons.reading import notes, run_solution


def squeezed(*place):
    return labs.squeeze().update(X=np.vstack([place, labs.SQUEEZE_X[1:]]))


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("canonical", ((0.5, 0.5), -1)),
        ("canonical", [["1/2", "1/2"], "-1"]),
        ("triangle", (np.ones(2), -1.0)),
        ("doubled", ((0.25, 0.5), -2.5, 4 / 5**0.5)),
        ("doubled", (("1/4", "1/2"), "-5/2", 1.79)),
    ],
)
def test_right_answers(name, answer):
    assert getattr(exercises, name).check(answer)


@pytest.mark.parametrize(
    ("name", "answer", "hint"),
    [
        ("canonical", ((0.71, 0.71), -1.41), "another convention"),
        ("canonical", ((0.5, 0.5), -4), "moves the line"),
        ("canonical", ((2, 2), -4), "least y·f is 4"),
        ("canonical", ((-0.5, -0.5), 1), "swaps the classes"),
        ("canonical", ((1, 0), -1), "different line"),
        ("canonical", (0.5, 0.5, -1), "pair (w, b)"),
        ("triangle", ((2, 2), -2), "wrong scale"),
        ("triangle", ((0.5, 0.5), -0.5), "wrong scale"),
        ("triangle", ((-1, -1), 1), "classes swapped"),
        ("triangle", ((1, 0), -1), "(0, 2) has y·f = −1"),
        ("triangle", ((0, 0), 0), "Not feasible"),
        ("triangle", ((2, 1), -1), "a shorter w exists"),
        ("doubled", ((0.25, 0.5), -2.5, 1.78), "If you rounded"),
        ("canonical", ((1, 1), -2.03), "different line"),
        ("canonical", ((1, 3), -4), "different line"),
        ("doubled", ((1, 2), -2.5, 1.79), "fourfold"),
        ("doubled", ((0.5, 1), -5, 0.89), "same w"),
        ("doubled", ((0.25, 0.5), -1.25, 1.79), "what must b be"),
        ("doubled", ((0.25, 0.5), -2.5, 3.58), "band width"),
        ("doubled", ((0.25, 0.5), -2.5, 0.89), "with the new w"),
    ],
)
def test_mistakes(name, answer, hint):
    feedback = getattr(exercises, name).check(answer)
    assert feedback.verdict == "wrong"
    assert hint in feedback.message


def program(
    cost=lambda w, b: cp.sum_squares(w) / 2,
    rule=lambda X, y, w, b: cp.multiply(y, X @ w + b) >= 1,
    result=lambda w, b: (w.value, b.value),
    solver=cp.CLARABEL,
):
    def fit(X, y):
        w, b = cp.Variable(X.shape[1]), cp.Variable()
        with warnings.catch_warnings(action="ignore"):  # cvxpy warns of y * scores
            cp.Problem(cp.Minimize(cost(w, b)), [rule(X, y, w, b)]).solve(solver=solver)
        return result(w, b)

    return fit


def test_the_printed_program_and_its_equivalents_pass():
    names = run_solution(exercises.program, cp=cp)
    assert exercises.program.check(names["fit_hard"])
    assert exercises.program.check(program(cost=lambda w, b: cp.norm(w)))
    assert exercises.program.check(program(solver=None))


@pytest.mark.parametrize(
    ("slip", "hint"),
    [
        ({"rule": lambda X, y, w, b: cp.multiply(y, X @ w + b) >= 0}, "right side must be 1"),
        ({"rule": lambda X, y, w, b: cp.multiply(y, X @ w + b) >= 2}, "and no more"),
        ({"rule": lambda X, y, w, b: cp.multiply(y, X @ w + b) <= -1}, "direction"),
        ({"rule": lambda X, y, w, b: cp.multiply(y, X @ w + b) <= 1}, "direction"),
        ({"rule": lambda X, y, w, b: X @ w + b >= 1}, "labels are missing"),
        ({"rule": lambda X, y, w, b: y * (X @ w + b) >= 1}, "cp.multiply"),
        ({"rule": lambda X, y, w, b: cp.multiply(y, X @ w) >= 1}, "b is missing"),
        (
            {
                "rule": lambda X, y, w, b: cp.multiply(y, X @ w) >= 1,
                "result": lambda w, b: (w.value, 0),
            },
            "b is missing",
        ),
        ({"cost": lambda w, b: cp.sum_squares(w) / 2 + b**2 / 2}, "b penalised"),
        ({"cost": lambda w, b: cp.norm1(w)}, "a shorter w exists"),
        ({"rule": lambda X, y, w, b: cp.multiply(y, X @ w + b) >= 1.005}, "and no more"),
        ({"rule": lambda X, y, w, b: y * X @ w + b >= 1}, "y has shape (8,)"),
        ({"result": lambda w, b: (w, b)}, "w.value"),
        ({"rule": lambda X, y, w, b: cp.multiply(y, X @ w) + b >= 1}, "whole score"),
        ({"rule": lambda X, y, w, b: cp.multiply(y, X @ w - b) >= 1}, "wrong sign"),
        ({"rule": lambda X, y, w, b: cp.multiply(y, X @ w + b) == 1}, "not =="),
        ({"rule": lambda X, y, w, b: cp.multiply(y, X @ w[:2] + b) >= 1}, "X.shape[1]"),
        ({"rule": lambda X, y, w, b: cp.multiply(y, w @ X + b) >= 1}, "in that order"),
        ({"rule": lambda X, y, w, b: [y[0] * (X[0] @ w + b) >= 1]}, "one flat list"),
        ({"cost": lambda w, b: np.sum(w**2) / 2}, "Use cp.sum"),
        ({"cost": lambda w, b: w @ w / 2}, "cp.sum_squares"),
        ({"cost": lambda w, b: np.sum(np.square(w)) / 2}, "cp.sum_squares"),
    ],
)
def test_mistaken_programs(slip, hint):
    assert hint in exercises.program.check(program(**slip)).message


def test_constraints_without_brackets():
    def fit(X, y):
        w, b = cp.Variable(X.shape[1]), cp.Variable()
        cp.Problem(cp.Minimize(cp.sum_squares(w)), cp.multiply(y, X @ w + b) >= 1).solve()

    assert "square brackets" in exercises.program.check(fit).message


def test_untouched_exercises():
    def fit_hard(X, y):
        w, b = ..., ...
        cp.Problem(cp.Minimize(...), [...]).solve(solver=cp.CLARABEL)
        return w.value, b.value

    checks = [
        exercises.canonical.check(((..., ...), ...)),
        exercises.triangle.check(((..., ...), ...)),
        exercises.doubled.check(((..., ...), ..., ...)),
        exercises.program.check(fit_hard),
        exercises.one_pair.check(labs.squeeze()),
    ]
    assert {feedback.verdict for feedback in checks} == {"not attempted"}


def test_one_pair():
    for place in [(1.25, 1.25), (1, 1), (1.5, -1.25)]:
        assert exercises.one_pair.check(squeezed(*place))
    shown = notes(squeezed(1.25, 1.25)).readouts
    assert (shown["margin"], shown["distance of the closest opposite pair"]) == ("0.395", "0.791")
    assert "third point" in exercises.one_pair.check(squeezed(1.5, 0)).message
    assert "corner of the orange" in exercises.one_pair.check(squeezed(1.5, 0)).message
    for place in [(1.5, 2), (1.75, 1.5), (2, 2)]:
        assert "edge of the blue" in exercises.one_pair.check(squeezed(*place)).message
    assert "hulls meet" in exercises.one_pair.check(squeezed(3, 0)).message
    assert "labs.squeeze()" in exercises.one_pair.check(labs.rescale()).message


def test_worked_examples():
    assert list(Line((6, 3), -12).functional_margins([(0, 1), (3, 2)], [-1, 1])) == [9, 12]
    assert list(Line((2, 2), -4).functional_margins(*datasets.toy("diagonal"))) == [4, 8, 4, 10]
    for shift, b in [((0, 0), -2.5), ((2, 0), -3.5)]:
        fit = hard_margin(exercises.WORKED_X + shift, exercises.WORKED_Y)
        assert (*fit.w, fit.b, fit.margin) == pytest.approx((0.5, 1, b, 0.894), abs=5e-4)
        assert len(fit.support) == 3
    assert len(hard_margin(*datasets.toy("square")).support) == 4
