"""Notebook 04: its exercises, and what its prose says that the labs show."""

import numpy as np
import pytest

from svmlessons.slack import exercises, labs
from svmviz import Line
from tests.lessons.reading import assert_wrong, run_solution

NEAR_THE_SOLVER = np.array([(-2, 0.8), (2, -1.3)])


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("slacks", [0, 0, 0.6, 1, 1.5]),
        ("slacks", ("0", 0, "3/5", 1, "3/2")),
        ("half", (0.5, 1)),
        ("half", (1.83, 0)),
        ("half", ("-5/6", 2)),
        ("objective", 2),
        ("most_errors", 3),
    ],
)
def test_right_answers(name, answer):
    assert getattr(exercises, name).check(answer)


@pytest.mark.parametrize(
    ("name", "answer", "hint"),
    [
        ("slacks", [-1, 0, 0.6, 1, 1.5], "the slack is 0"),
        ("slacks", [0, 0, 0.6, 1, 0.5], "from the margin line"),
        ("slacks", [0, 0, 0, 0, 0.5], "need not be an error"),
        ("slacks", [1, 0, 0.6, 1, 1.5], "unaided"),
        ("slacks", [0, 0.6], "five slacks"),
        ("half", (0.5, 0.5), "that length is ξ/‖w‖"),
        ("half", (1.84, 0), "close"),
        ("half", (1.5, 0), "wrong side"),
        ("half", (2.5, 0), "not length"),
        ("half", (3, 3), "into the band"),
        ("objective", 2.5, "Keep the half"),
        ("objective", 1.5, "counted the violations"),
        ("objective", 1.5, "left out the norm"),
        ("objective", 2.75, "without squaring"),
        ("objective", -1, "Clip"),
        ("objective", 0.5, "first term alone"),
        ("objective", 1, "y·f = −1/2"),
        ("most_errors", 2, "a third"),
        ("most_errors", 4, "at least 1"),
        ("most_errors", 3.5, "whole number"),
    ],
)
def test_mistakes(name, answer, hint):
    assert_wrong(getattr(exercises, name).check(answer), hint)


def test_a_misplaced_point_is_drawn():
    assert exercises.half.check((1.5, 0)).png


def test_cost_function():
    names = run_solution(exercises.cost_function, np=np)
    check = exercises.cost_function.check
    assert check(names["soft_cost"])
    assert check(lambda X, y, w, b, C: Line(w, b).objective(X, y, C))

    def slack(X, y, w, b):
        return Line(w, b).slack(X, y)

    def cost(slacks):
        return lambda X, y, w, b, C: w @ w / 2 + C * np.sum(slacks(y, X @ w, b))

    slips = {
        "picks one": cost(lambda y, s, b: np.max(1 - y * (s + b), 0)),
        "use np.maximum": cost(lambda y, s, b: np.max(0, 1 - y * (s + b))),
        "brackets": cost(lambda y, s, b: np.maximum(0, 1 - y * s + b)),
        "Keep the half": lambda X, y, w, b, C: w @ w + C * slack(X, y, w, b).sum(),
        "mean": lambda X, y, w, b, C: w @ w / 2 + C * slack(X, y, w, b).mean(),
        "per point": lambda X, y, w, b, C: w @ w / 2 + C * slack(X, y, w, b),
        "margin line": lambda X, y, w, b, C: w @ w / 2 + C * (-y * (X @ w + b)).clip(0).sum(),
        "by C": lambda X, y, w, b, C: w @ w / 2 + slack(X, y, w, b).sum(),
        "counted": lambda X, y, w, b, C: w @ w / 2 + C * (slack(X, y, w, b) > 0).sum(),
        "Clip": lambda X, y, w, b, C: w @ w / 2 + C * (1 - y * (X @ w + b)).sum(),
        "labels": lambda X, y, w, b, C: w @ w / 2 + C * np.maximum(0, 1 - X @ w - b).sum(),
    }
    for hint, slip in slips.items():
        assert hint in check(slip).message


def test_untouched_exercises():
    def soft_cost(X, y, w, b, C):
        return ...

    checks = [
        exercises.slacks.check([...] * 5),
        exercises.half.check((..., ...)),
        exercises.objective.check(...),
        exercises.cost_function.check(soft_cost),
        exercises.within_reach.check(labs.beat_the_solver()),
        exercises.most_errors.check(...),
    ]
    assert {feedback.verdict for feedback in checks} == {"not attempted"}


def test_within_reach():
    lab, check = labs.beat_the_solver(), exercises.within_reach.check
    assert "Turn or shift" in check(lab.update(reach=1)).message
    assert "narrower" in check(lab.update(grips=NEAR_THE_SOLVER, reach=2)).message
    assert "wider" in check(lab.update(reach=0.3)).message
    assert check(lab.update(reach=0.8))
    assert check(lab.update(grips=NEAR_THE_SOLVER[::-1]))
    assert "one place" in check(lab.update(grips=np.zeros((2, 2)))).message
