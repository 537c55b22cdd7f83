import numpy as np
import pytest

import svmviz
from svmlessons.which_line import data, exercises, labs
from tests.lessons.reading import choose, notes, press, run_solution

MIDWAY = "Midway between the means"


def with_point(place, label):
    X, y = data.ISLANDS
    return labs.hulls().update(X=np.r_[X, [place]], y=np.r_[y, label])


def test_the_line_midway_between_the_means_is_poor():
    lab = press(labs.by_hand(), MIDWAY).update(reveal="its margin")
    assert notes(lab).readouts["solver's margin"] == "1.12" and "15%" in notes(lab).sentence
    for name in data.PUZZLES:
        shown = notes(press(choose(lab, name), MIDWAY))
        assert (shown.readouts["errors"] == "0") == (name == "Two clouds")
        assert "class means" in exercises.wide_band.check(lab).message


@pytest.mark.parametrize("name", data.PUZZLES)
def test_the_best_line_of_every_preset_passes_and_a_shifted_one_does_not(name):
    lab, best = choose(labs.by_hand(), name), svmviz.hard_margin(*data.PUZZLES[name])
    assert exercises.wide_band.check(lab).verdict == "not attempted"
    grips, across = best.line.project([(2, 1), (6, 5.5)]), best.w * best.margin**2
    assert "100%" in exercises.wide_band.check(lab.update(grips=grips[::-1])).message
    assert exercises.wide_band.check(lab.update(grips=grips + 0.04 * across))
    feedback = exercises.wide_band.check(lab.update(grips=grips + 0.06 * across))
    assert not feedback and "94%" in feedback.message and feedback.png


def test_wide_band():
    lab, check = labs.by_hand(), exercises.wide_band.check
    X, y = data.PUZZLES["Two clouds"]
    assert X[svmviz.hard_margin(X, y).support].tolist() == [[4.5, 1], [0.8, 4.4], [4, 4.5]]
    assert check(lab.update(grips=[(1.6, 5.2), (6.2, 1)]))
    assert "wrong side" in check(lab.update(grips=[(0, 3), (8, 3)])).message
    assert "one place" in check(lab.update(grips=[(1, 1), (1, 1)])).message
    assert "by_hand" in check(labs.hulls()).message


def test_spoiler():
    check, (X, y) = exercises.spoiler.check, data.ISLANDS
    assert check(labs.hulls()).verdict == "not attempted"
    for place, label in [((7, 2), -1), ((9, 3), -1), ((2, 2), 1), ((6, 1), -1)]:
        assert check(with_point(place, label))
    assert "thinner" in check(with_point((5, 3), -1)).message
    assert "old line" in check(with_point((7, 2), 1)).message
    assert "Reset" in check(labs.hulls().update(X=X[::-1] + 0.5)).message
    two = labs.hulls().update(X=np.r_[X, [(7, 2), (7, 2)]], y=np.r_[y, -1, -1])
    assert "one is enough" in check(two).message


def test_predict_accepts_right_answers_and_waits_for_a_blank():
    def predict(X, w, b):
        return ...

    assert exercises.predict.check(predict).verdict == "not attempted"
    assert exercises.predict.check(run_solution(exercises.predict, np=np)["predict"])
    assert exercises.predict.check(lambda X, w, b: [-1 if x @ w + b < 0 else 1 for x in X])


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda X, w, b: np.sign(X @ w + b), "np.sign(0)"),
        (lambda X, w, b: 2 * (X @ w + b > 0) - 1, "Only the tie"),
        (lambda X, w, b: X @ w + b >= 0, "0 and 1"),
        (lambda X, w, b: (X @ w + b > 0).astype(int), "0 and 1"),
        (lambda X, w, b: X @ w + b, "scores"),
        (lambda X, w, b: np.where(X * w + b >= 0, 1, -1), "Use X @ w"),
        (lambda X, w, b: np.where(X @ w + b > -0.5, 1, -1), "one label per row"),
        (lambda X, w, b: np.where(X @ w < 0, -1, 1), "lost its b"),
        (lambda X, w, b: np.where(X @ w < b, -1, 1), "adds b"),
        (lambda X, w, b: np.where(X @ w + b < 0, 1, -1), "swapped"),
        (lambda X, w, b: np.where(X[:, :2] @ w[:2] + b < 0, -1, 1), "this X has 3"),
    ],
)
def test_mistakes_in_predict(answer, words):
    feedback = exercises.predict.check(answer)
    assert feedback.verdict == "wrong" and words in feedback.message and "X = " in feedback.detail


def test_two_lines_accepts_any_two_separators():
    check, model = exercises.two_lines.check, run_solution(exercises.two_lines, np=np)
    assert check([..., ...]).verdict == "not attempted"
    assert check([model["first"], model["second"]])
    assert check([((1, 1), -2), ["1/2", "1/2", -1.5]])
    assert check([svmviz.Line((1, 1), -2), np.array([2, -1, -1.5])])


@pytest.mark.parametrize(
    ("second", "words"),
    [
        ((2, 2, -4), "multiple"),
        ((-1, -1, 2), "faces the wrong way"),
        ((1, 1, 0), "runs through"),
        ((0.1, 0.2, -0.6), "runs through"),
        ((-1, 1, 0), "Turn it"),
        ((1, 0, 1), "sign of b"),
        ((1, 1, -5), "wrong side"),
        ((0, 0, 1), "no line"),
        ((1, 1), "(w1, w2, b)"),
    ],
)
def test_mistakes_in_two_lines(second, words):
    feedback = exercises.two_lines.check([(1, 1, -2), second])
    assert feedback.verdict == "wrong" and words in feedback.message
