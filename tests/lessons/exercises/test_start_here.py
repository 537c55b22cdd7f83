import numpy as np
import pytest

import svmviz
from svmlessons.start_here import exercises, labs
from tests.lessons.reading import notes, run_solution

X, y = svmviz.datasets.penguins()


def strays(count):
    """The penguins, with those of the deepest bills put among the other species."""
    points = X.copy()
    points.loc[X["bill_depth_mm"].nlargest(count).index] = (48, 15)
    return points


def test_three_errors_in_the_general_lab():
    lab, check = svmviz.explore(X, y, C=1), exercises.three_errors.check
    assert check(lab).verdict == "not attempted"
    assert notes(lab).readouts["errors"] == "1"
    assert check(lab.update(X=strays(2)))
    assert notes(lab).readouts["errors"] == "3"
    assert "across the solid line" in check(lab.update(X=strays(1))).message
    assert "back" in check(lab.update(X=strays(3))).message
    assert "Untick" in check(lab.update(hard=True)).message
    assert "one class" in check(lab.update(hard=False, y=["Adelie"] * len(y))).message
    assert "penguin lab" in check(labs.dot_product()).message


def test_three_errors_in_the_first_lab():
    lab, check = labs.penguins(), exercises.three_errors.check
    assert "across the solid line" in check(lab.update(X=strays(1).to_numpy())).message
    assert check(lab.update(X=strays(2).to_numpy()))
    assert notes(lab).readouts["errors"] == "3"


def test_model_answers():
    scope = run_solution(exercises.recode)
    assert exercises.recode.check(scope["recode"])
    assert exercises.recode.check(lambda labels: [1 if k else -1 for k in labels])
    assert exercises.norm.check(np.linalg.norm([3, 4]))
    assert exercises.dot.check(np.dot([1, 2], [3, -1]))


@pytest.mark.parametrize(
    ("exercise", "answer", "words"),
    [
        (exercises.norm, 25, "squared length"),
        (exercises.norm, 7, "only adds the entries"),
        (exercises.norm, 2.65, "before you add"),
        (exercises.dot, (3, -2), "Add them"),
        (exercises.norm, 7**0.5, "Square each entry"),
        (exercises.dot, 5, "sign"),
        (exercises.dot, [4, 1], "sum of the vectors"),
        (exercises.recode, lambda labels: labels, "zeros are still there"),
        (exercises.recode, np.sign, "zeros are still there"),
        (exercises.recode, lambda labels: (-1) ** labels, "swapped"),
        (exercises.recode, lambda labels: labels - 1, "1 has become 0"),
    ],
)
def test_each_mistake_has_its_own_message(exercise, answer, words):
    feedback = exercise.check(answer)
    assert feedback.verdict == "wrong" and words in feedback.message


def test_untouched_answers_are_not_attempted():
    def recode(labels):
        return ...

    checks = [exercises.recode.check(recode), exercises.norm.check(...), exercises.dot.check(...)]
    assert {feedback.verdict for feedback in checks} == {"not attempted"}
