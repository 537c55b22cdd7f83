"""Notebook 10: its exercises, and what its prose says that the labs show."""

import numpy as np
import pytest

from svmlessons.where_next import exercises, labs
from svmviz import datasets
from tests.lessons.reading import choose, run_solution


def documented(x1, x2):
    """(x1 - x2)^2"""
    return (x1 - x2) ** 2


def moved(*places):
    return labs.parabola().update(X=np.array(places, float)[:, None])


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("thresholds", (-(2.5**0.5), 2.5**0.5)),
        ("thresholds", [1.58, -1.58]),
        ("feature", lambda x1, x2: abs(x1 - x2)),
        ("feature", lambda x1, x2: (x1 - x2) ** 2),
        ("feature", lambda x1, x2: x1 != x2),
        ("thresholds", {1.58, -1.58}),
        ("feature", documented),
        ("feature", max),
        ("feature", lambda x1, x2: x1 ^ x2),
        ("feature", lambda x1, x2: 2 * (x1 ^ x2)),  # and a comment may say x^2
        ("remedies", {"A": "both", "B": "relax", "C": "transform"}),
        ("remedies", ["Both", " relax", "TRANSFORM"]),
    ],
)
def test_right_answers(name, answer):
    assert getattr(exercises, name).check(answer)


@pytest.mark.parametrize(
    ("name", "answer", "hint"),
    [
        ("thresholds", (-1.5, 1.5), "maximised in the new space"),
        ("thresholds", (-2.5, 2.5), "square roots"),
        ("thresholds", 1.58, "two numbers"),
        ("thresholds", (1.58, 1.58), "twice"),
        ("thresholds", (-1.6, 1.6), "two decimals"),
        ("feature", lambda x1, x2: np.sin(np.pi * x1 * x2), "adds nothing"),
        ("feature", lambda x1, x2: np.random.rand(), "same number"),
        ("feature", lambda x1, x2: x1 + x2, "adds nothing"),
        ("feature", lambda x1, x2: 0.1 * x1 + 0.2 * x2, "adds nothing"),
        ("feature", lambda x1, x2: x1**2 + x2**2, "adds nothing"),
        ("feature", lambda x1, x2: x1 ^ 2 + x2 ^ 2, "not a power"),
        ("feature", lambda x1, x2: x1 ^ 2 + x2, "not a power"),
        ("feature", lambda x1, x2: (x1 - x2) ^ 2, "not a power"),
        ("feature", lambda x1, x2: (x1, x2), "one number"),
        ("feature", lambda x1, x2: x1 / x2, "ZeroDivisionError"),
        ("remedies", ["both", "relax", "larger C"], "Picture C: A larger C cannot bend a line"),
        ("remedies", ["transform", "relax", "transform"], "outliers"),
        ("remedies", ["both", "transform", "transform"], "fit the noise"),
        ("remedies", ["both", "kernel", "transform"], "For B, choose"),
    ],
)
def test_mistakes(name, answer, hint):
    feedback = getattr(exercises, name).check(answer)
    assert feedback.verdict == "wrong"
    assert hint in feedback.message


def test_the_printed_feature_passes():
    names = run_solution(exercises.feature)
    assert exercises.feature.check(names["new_feature"])
    X, y = datasets.toy("xor")
    assert list(np.column_stack([X, X.prod(axis=1)]) @ (2, 2, -4) - 1) == list(y)


def test_untouched_exercises():
    def new_feature(x1, x2):
        return ...

    checks = [
        exercises.thresholds.check((..., ...)),
        exercises.defeat.check(labs.parabola().update(lift=1)),
        exercises.feature.check(new_feature),
        exercises.remedies.check({"A": ..., "B": ..., "C": ...}),
    ]
    assert {feedback.verdict for feedback in checks} == {"not attempted"}


def test_defeat():
    check = exercises.defeat.check
    assert check(moved(-1, 1, -2, 0))
    assert check(moved(-2, 0, -1, 2.5))
    assert "changes once" in check(moved(-2, -1, 1, 2)).message
    assert "changes twice" in check(moved(-2, 2, 0, 1)).message
    assert "one place" in check(moved(-1, 1, -1, 2)).message
    assert "Four points" in check(choose(labs.parabola(), "One noisy label")).message
    assert "labs.parabola()" in check(labs.bowl()).message
