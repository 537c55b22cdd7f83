import numpy as np
import pytest

import svmviz
from svmlessons.distance_and_margin import exercises, labs
from tests.lessons.reading import run_solution

X, y = labs.SEVEN


def flipped(row):
    return labs.nearest().update(y=np.where(np.arange(len(y)) == row, -y, y))


def test_the_printed_function_is_a_block_of_its_own():
    assert "\n\n```python\n" in exercises.margin.solution().data


def test_model_answers():
    scope = run_solution(exercises.margin, np=np)
    assert exercises.margin.check(scope["margin"])
    assert exercises.margin.check(lambda X, y, w, b: svmviz.Line(w, b).margin(X, y))
    assert exercises.distance.check(4) and exercises.distance.check("20/5")
    assert exercises.foot.check((0.6, 0.8)) and exercises.foot.check(["3/5", "4/5"])


def test_untouched_answers_are_not_attempted():
    def margin(X, y, w, b):
        return ...

    checks = [exercises.distance.check(...), exercises.foot.check(...)]
    checks += [exercises.margin.check(margin), exercises.hidden_error.check(labs.nearest())]
    assert {feedback.verdict for feedback in checks} == {"not attempted"}


def test_hidden_error():
    check = exercises.hidden_error.check
    assert "Row 3 is closest" in check(flipped(6)).message and check(flipped(0))
    assert "more distant" in check(flipped(3)).message
    feedback = check(labs.nearest().update(angle=45))
    assert "not negative" in feedback.message and feedback.png
    assert "labs.nearest" in check(labs.normal()).message


def signed(X, y, w, b):
    return y * (X @ w + b) / np.linalg.norm(w)


@pytest.mark.parametrize(
    ("exercise", "answer", "words"),
    [
        (exercises.distance, 20, "the score"),
        (exercises.distance, 0.8, "square root"),
        (exercises.distance, 5, "forget b"),
        (exercises.distance, 2.83, "belong in the norm"),
        (exercises.distance, 2.86, "not 3 + 4"),
        (exercises.distance, 6, "sign of b"),
        (exercises.distance, -4, "never negative"),
        (exercises.foot, (5.4, 7.2), "wrong direction"),
        (exercises.foot, (-2.4, -3.2), "the step between"),
        (exercises.foot, (-9, -12), "steps of w"),
        (exercises.foot, (-57, -76), "which is the score"),
        (exercises.margin, lambda X, y, w, b: min(signed(X, y, w, 0)), "lost its b"),
        (exercises.margin, lambda X, y, w, b: min(y * (X @ w) + b) / (w @ w) ** 0.5, "brackets"),
        (exercises.foot, (0.61, 0.8), "close"),
        (exercises.margin, lambda X, y, w, b: min(y * X @ w + b), "starts with y * X"),
        (exercises.margin, lambda X, y, w, b: min(y * (w @ X + b)), "X has shape (4, 2)"),
        (exercises.foot, (3, -1), "is on the line, but"),
        (exercises.foot, (0, 0), "not on the line"),
        (exercises.foot, (7, 0), "neither"),
        (exercises.margin, lambda *case: min(abs(signed(*case))), "hides errors"),
        (exercises.margin, lambda *case: abs(min(signed(*case))), "Keep the sign"),
        (exercises.margin, lambda *case: np.mean(signed(*case)), "the mean"),
        (exercises.margin, lambda *case: 2 * min(signed(*case)), "band width"),
        (exercises.margin, lambda *case: max(signed(*case)), "safest"),
        (exercises.margin, lambda *case: round(min(signed(*case)), 2), "without rounding"),
        (
            exercises.margin,
            lambda X, y, w, b: min(y * (X @ w + b)) / np.linalg.norm(w[:2]),
            "X has 3",
        ),
        (exercises.margin, signed, "only the smallest"),
        (exercises.margin, lambda X, y, w, b: min(y * (X @ w + b)), "functional margin"),
        (exercises.margin, lambda X, y, w, b: min(y * (X @ w + b)) / sum(w**2), "‖w‖²"),
        (exercises.margin, lambda X, y, w, b: min(signed(X, 1, w, b)), "labels are missing"),
        (
            exercises.margin,
            lambda X, y, w, b: min(y * (X @ w + b)) / (w @ w + b * b) ** 0.5,
            "belong in the norm",
        ),
    ],
)
def test_each_mistake_has_its_own_message(exercise, answer, words):
    feedback = exercise.check(answer)
    assert feedback.verdict == "wrong" and words in feedback.message
