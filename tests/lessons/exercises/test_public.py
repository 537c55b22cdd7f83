"""A lecturer's own exercise: the examples in the docs, and the slips of a first attempt."""

import re
from pathlib import Path

import numpy as np
import pytest
from ipywidgets import Checkbox, FloatSlider

import svmviz
from svmlessons import Choice, Exercise, Function, InLab, NotAttempted, Value, Wrong
from svmlessons.kit.blanks import Blanks, Numbers
from svmlessons.kit.in_lab import TOURED
from svmlessons.start_here import exercises as start_here
from svmlessons.which_line import exercises as which_line
from svmlessons.which_line import labs as which_line_labs
from svmviz_course.book.recording.verdicts import described

PAGE = Path(__file__).parents[3] / "docs/writing-a-lab.md"
NOT_IT = "Not yet. That is not the answer."


def said(judge, answer):
    exercise = judge if isinstance(judge, Exercise) else Exercise(judge)
    return repr(exercise.check(answer))


@pytest.fixture
def docs():
    section = PAGE.read_text(encoding="utf-8").split("\n## An exercise\n")[1].split("\n## ")[0]
    names = {"__name__": "__main__"}
    for example in re.findall(r"```python\n(.*?)```", section, re.S):
        exec(example, names)
    return names


def test_the_number_in_the_docs(docs):
    margin = docs["margin"]
    assert said(margin, 0.2) == "Right."
    assert said(margin, 0.4).startswith("Not yet. That is the whole band.")
    assert said(margin, 5) == NOT_IT
    assert said(margin, docs["answer"]).startswith("Not attempted.")


def test_the_function_in_the_docs(docs):
    hinge = docs["hinge"]
    assert said(hinge, lambda y, f: [max(0, 1 - m) for m in y * f]) == "Right."
    assert said(hinge, lambda y, f: -f * y + 1).startswith("Not yet. A loss is never negative.")
    assert said(hinge, lambda y, f: y * f).startswith(f"{NOT_IT}\ny = [1, 1, -1, -1]")
    assert said(hinge, docs["hinge_loss"]).startswith("Not attempted.")


def test_the_lab_in_the_docs(docs):
    widen, lab = docs["widen"], docs["lab"]
    assert said(widen, lab).startswith("Not attempted.")
    assert said(widen, lab.update(show_w=False)).startswith("Not attempted.")
    assert said(widen, lab.update(C=10)).startswith("Not yet. A larger C")
    assert said(widen, lab.update(C=0.5)).startswith("Not yet. The margin is only")
    assert said(widen, lab.update(C=0.01)).startswith("Right. The margin is")
    assert said(widen, 0.01) == "Not yet. Pass the lab above."


@pytest.mark.parametrize("name", ["margin", "hinge", "widen"])
def test_the_docs_give_hints_one_at_a_time_and_the_book_checks_only_the_number(docs, name):
    stored = described(docs[name], save=None)
    first, second = stored["hints"]
    nudge = docs[name].hint().data
    assert first in nudge
    assert second not in nudge
    assert second in docs[name].hint().data
    assert ("parts" in stored) == (name == "margin")


def test_one_string_is_one_hint_and_help_may_be_left_out():
    assert Exercise(Value(1), hints="Count.").hint().data == "**Hint 1 of 1.** Count."
    assert Exercise(Value(1)).hint().data == "This exercise has no hints."
    assert "no worked solution" in Exercise(Value(1)).solution().data


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Exercise(0.5), "no judge"),
        (lambda: Exercise(Value(1), solution=1), "must be text"),
        (lambda: Exercise(Value(1, mistakes=[(1.0, "Same.")])), "'Same.' gives the right answer"),
        (lambda: Value("free"), "use a Choice"),
        (lambda: Value(True), "use a Choice"),
        (lambda: Value(None), "finite number"),
        (lambda: Value([]), "finite number"),
        (lambda: Value(([1, 2], 3)), "np.append"),
        (lambda: Value(1, [(2, "Doubled.")]), "mistakes="),
        (lambda: Value(1, mistakes=(2, "Doubled.")), "mistakes="),
        (lambda: Value(1, mistakes=[("Doubled.", 2)]), "mistakes="),
        (lambda: Value(1, mistakes=[("two", "Doubled.")]), "'Doubled.' must be a finite"),
        (lambda: Function(abs, []), "one case or more"),
        (lambda: Function(abs, [np.ones(1)]), "each a tuple"),
        (lambda: Function(abs, [(1, 2)]), "model must run on every case.*TypeError"),
        (lambda: Function(lambda x: 1 / x, [(0,)]), "ZeroDivisionError"),
        (lambda: Function(lambda x: "free", [(0,)]), "judge of your own"),
        (lambda: Function(abs, [(1,)], mistakes=[(2, "Two.")]), "'Two.' must run"),
        (lambda: Function(abs, [(1,)], mistakes=[(float, "Sign.")]), "passes every case"),
        (lambda: InLab(own_lab()), "lab goes to check"),
        (lambda: InLab(lambda C: True, own_lab()), "lab goes to check"),
        (lambda: Choice("A"), "others="),
        (lambda: Choice("A", others=["B"]), "others="),
        (lambda: Choice("A", others={"a": "No."}), "read the same"),
    ],
)
def test_a_faulty_exercise_is_refused_when_it_is_made(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_mistakes_may_be_a_dict():
    assert said(Value(1, mistakes={2: "Doubled."}), 2) == "Not yet. Doubled."


@pytest.mark.parametrize("otherwise", ["", lambda given: None])
def test_a_wrong_number_is_wrong_even_with_nothing_to_say(otherwise):
    assert said(Value(1, otherwise=otherwise), 7) == NOT_IT


def test_a_choice_may_be_true_or_false():
    choice = Choice(True, others={False: "Look at α."})
    assert (said(choice, True), said(choice, False)) == ("Right.", "Not yet. Look at α.")


def test_a_judge_may_return_true_or_false():
    assert [said(lambda a: a == 5, each) for each in (5, np.int64(5))] == ["Right."] * 2
    assert [said(lambda a: a == 5, each) for each in (4, np.int64(4))] == [NOT_IT] * 2


def test_the_book_takes_false_for_wrong_too():
    exercise = Exercise(lambda a: a == 5, blanks=Blanks.single(Numbers("", 5, [4])))
    stored = described(exercise, save=None)
    assert [slip for slip, _ in stored["parts"][0]["slips"]] == [[4]]
    assert stored["praise"] == ""


@pytest.mark.parametrize("result", [None, 0, 1, Wrong("Not raised."), np.array([True, False])])
def test_a_judge_that_gives_no_verdict_is_the_exercises_bug(result):
    bug = "Not finished. The exercise has a bug."
    assert said(lambda answer: result, 5).startswith(bug)
    assert said(InLab(lambda b: result), own_lab()).startswith(bug)


def test_a_judge_that_stops_does_not_call_the_answer_wrong():
    feedback = Exercise(lambda answer: {}["margin"]).check(5)
    assert (feedback.verdict, feedback.detail) == ("unfinished", "KeyError: 'margin'")


def test_a_judge_may_raise_its_verdict_and_its_words_stay_text():
    def judge(answer):
        raise Wrong("<i>", detail=["<i>"]) if answer else NotAttempted("<i>")

    assert said(judge, 0) == "Not attempted. <i>"
    for feedback in [Exercise(judge).check(1), Exercise(Value(1, "<i>")).check(1)]:
        assert "&lt;i&gt;" in feedback._repr_html_()
        assert "<i>" not in feedback._repr_html_()


def test_a_model_cannot_spoil_the_cases_and_nor_can_a_later_cell():
    def in_place(x):
        x *= 2
        return x

    x = np.ones(2)
    exercise = Exercise(Function(in_place, [(x,)]))
    x[0] = 9
    for _ in range(2):
        assert exercise.check(lambda x: x).detail.startswith("x = [1.0, 1.0]")


def test_a_model_may_have_defaults_or_no_names_and_may_give_booleans():
    assert said(Function(lambda x, k=2: k * x, [(3,)]), lambda x: x + x) == "Right."
    assert "argument 1 = -3" in said(Function(np.sign, [(-3,)]), abs)
    positive = Function(lambda x: x > 0, zip([np.array([1, -1])]))
    assert said(positive, lambda x: x < 0).startswith(NOT_IT)


def test_the_tolerance_of_a_function_is_as_the_docs_say():
    exercise = Exercise(Function(float, [(100,), (0,)]))
    assert exercise.check(lambda x: x * (1 + 9e-7) + 9e-9)
    assert not exercise.check(lambda x: x * (1 + 2e-6))
    assert not exercise.check(lambda x: x + 2e-8)


@pytest.mark.parametrize("X", [np.ones((4, 3)), [[1, 2, 3]], np.ones(3)])
def test_it_is_not_said_to_work_with_two_features_unless_it_did(X):
    assert said(Function(lambda X: np.sum(X), [(X,)]), lambda X: -1).startswith(NOT_IT)


def test_a_function_without_w_gets_no_advice_about_w():
    kernel = Function(lambda X, Z: X @ Z.T, [(np.ones((4, 2)), np.ones((3, 2)))])
    message = said(kernel, lambda X, Z: X @ Z)
    assert "X has shape (4, 2), Z has shape (3, 2)" in message
    assert "X @ w" not in message


def own_lab(**more):
    return svmviz.Lab(lambda ax, **state: None, b=FloatSlider(0, max=9), grid=Checkbox(), **more)


def test_a_judge_gets_the_keywords_of_a_lab_that_it_names():
    lab, judge = own_lab(), InLab(lambda b: b == 2)
    assert said(judge, lab.update(grid=True)).startswith("Not attempted.")
    assert said(judge, lab.update(b=1)) == NOT_IT
    assert said(judge, lab.update(b=2)) == "Right."
    assert said(InLab(lambda **state: " ".join(state)), lab) == "Right. b grid"


def test_a_lab_that_lacks_a_keyword_is_the_wrong_lab():
    assert said(InLab(lambda C: True), own_lab()) == (
        "Not yet. Pass the lab that the question is about.\n"
        "The check reads C. This lab has b, grid."
    )


def test_the_course_still_tells_its_labs_apart():
    assert said(which_line.spoiler, which_line_labs.by_hand()).startswith("Not yet. Pass the lab")


def test_a_pasted_lab_is_judged_though_it_is_as_it_opened(docs):
    X, y = svmviz.datasets.blobs(30)
    assert docs["widen"].check(svmviz.explore(10 * X, y))
    assert "The margin is only" in said(docs["widen"], svmviz.explore(X / 2, y))
    X, y = svmviz.datasets.penguins()
    assert start_here.three_errors.check(svmviz.explore(X + 1, y)).verdict == "wrong"


def test_a_tours_answer_is_no_attempt_whatever_else_is_ticked():
    lab = own_lab(tour=svmviz.Tour(("Two.", {"b": 2})))
    lab.lab_state.do({"do": "tour", "step": 1})
    assert said(InLab(lambda b: b == 2), lab.update(grid=True)) == f"Not attempted. {TOURED}"


def test_a_state_with_no_fit_is_wrong_but_a_judges_own_value_error_is_not():
    lab = svmviz.explore(*svmviz.datasets.toy("xor")).update(C=2)
    no_fit = InLab(lambda X, y, C: svmviz.hard_margin(X, y).margin > C)
    assert Exercise(no_fit).check(lab).verdict == "wrong"
    assert said(InLab(lambda X, C: bool(X > C)), lab).startswith("Not finished.")
