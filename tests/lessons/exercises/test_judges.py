from fractions import Fraction

import numpy as np
import pytest

from svmlessons.kit.blanks import Words
from svmlessons.kit.choices import Matching, multiple_choice
from svmlessons.kit.exercise import Exercise, Wrong
from svmlessons.kit.judges import Function, Value
from svmlessons.kit.rounding import close


def exercise(judge):
    return Exercise(judge, hints=["A nudge.", "The method."], solution="Worked.")


THIRD = exercise(Value([1 / 3, 2], "Yes.", [([3, 2], "Inverted.")], otherwise="No."))
DOUBLE = exercise(
    Function(
        lambda x: 2 * x,
        [(np.array([2.0]),), (np.array([3.0, 4.0]),)],
        "Yes.",
        [(lambda x: x * x, "Squared.")],
        otherwise="No.",
    )
)


@pytest.mark.parametrize(
    "answer", [(1 / 3, 2), [0.33, 2], np.array([[0.333], [2]]), ("1/3", 2), (Fraction(1, 3), 2)]
)
def test_a_value_may_be_written_in_many_ways(answer):
    assert THIRD.check(answer)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((3, 2), "Inverted."),
        ((0.32, 2), "No."),
        (1, "2 numbers"),
        ("a third", "2 numbers"),
        (None, "2 numbers"),
        ((np.nan, 2), "NaN"),
    ],
)
def test_a_wrong_value_is_explained(answer, message):
    feedback = THIRD.check(answer)
    assert feedback.verdict == "wrong"
    assert message in feedback.message


def test_a_decimal_comma_is_named_only_where_it_explains_the_count():
    answers = [(0, 33, 2), (0, 33, 2, 5), (0.3, 3, 2), (1, -3, -2), (1, 2, 3, 4, 5), (1,)]
    assert [each for each in answers if "comma" in THIRD.check(each).message] == answers[:2]


def test_a_small_value_is_not_matched_by_rounding_it_away():
    assert not close(0, 0.004)
    assert not close(0.01, 0.014)


def test_untouched_answers_are_not_attempted():
    def body(x): ...

    def half_done(x):
        factor = ...
        return factor * x

    feedback = [THIRD.check(...), THIRD.check((..., ...)), *map(DOUBLE.check, (body, half_done))]
    assert {each.verdict for each in feedback} == {"not attempted"}


def test_a_function_that_fails_is_shown_its_input():
    def crashes(x):
        return x[..., 5]

    assert "IndexError" in DOUBLE.check(crashes).message
    assert DOUBLE.check(crashes).detail == "x = [2.0]"
    assert "np.maximum" in DOUBLE.check(lambda x: max(0, 2 * x)).message
    squared = DOUBLE.check(lambda x: x**2)
    assert squared.message == "Squared."
    assert "x = [3.0, 4.0]\nyour result = [9.0, 16.0]" in squared.detail


def test_the_right_result_is_shown_as_the_model_returns_it():
    pair = exercise(Function(lambda a: (a, -a), [(0.5,)], "Yes.", otherwise="No."))
    assert pair.check(lambda a: (a, a)).detail.endswith("the right result = (0.5, -0.5)")


def test_a_function_cannot_spoil_the_cases():
    def in_place(x):
        x *= 2
        return x

    assert DOUBLE.check(in_place)
    assert DOUBLE.check(in_place)


def test_feedback_keeps_text_as_text_and_draws_the_answer():
    def judge(answer):
        raise Wrong(answer, detail=answer, draw=lambda ax: ax.plot([0, 1]))

    page = exercise(judge).check("<script>")._repr_html_()
    assert "<script>" not in page
    assert "data:image/png" in page


def test_hints_come_one_at_a_time():
    fresh = exercise(str)
    assert "The method." not in fresh.hint().data
    assert "The method." in fresh.hint().data
    assert "A nudge." in fresh.hint().data
    assert "Worked." in fresh.solution().data


@pytest.mark.parametrize(
    ("right", "passes", "fails"),
    [
        (0.07, [0.07, "7/100", 0.7 / 10], [1 / 14, 0.075, 0.071, 0.1]),
        (2 / 3, [0.67, 0.667, 0.6667, "2/3"], [0.66, 0.666, 0.7, 0.668, "67/100", 41 / 61]),
        (1 / 22, [0.045, 0.0455], [0.05, 1 / 20, 0.046]),
        (0.125, [0.12, 0.13, 0.125], [0.1, 0.126, Fraction(3, 25)]),
        (0, [0, 1e-9], [0.001, -0.004]),
    ],
)
def test_the_tolerance_follows_the_digits_given(right, passes, fails):
    check = exercise(Value(right, "Yes.", otherwise="No.")).check
    assert [answer for answer in passes + fails if check(answer)] == passes


def test_rounding_never_admits_a_listed_mistake():
    check = exercise(Value(0.503, "Yes.", [(0.5, "Halved.")], otherwise="No.")).check
    assert check(0.503)
    assert "more digits" in check(0.5).message
    assert check("1/2").message == "Halved."


def test_a_choice_ends_its_solution_with_the_answer_as_code():
    choice = multiple_choice("B", "Yes.", {"A": "No."}, hints=[], solution="\nWorked.\n")
    assert choice.help()[1] == 'Worked.\n\n```python\nanswer = "B"\n```'


def test_a_matching_explains_its_first_wrong_item_and_lists_its_blanks():
    options = ("low", "mid", "very High")
    items = {"A": ("low", "Lower."), "B": ("mid", {"low": "Up.", "very High": "Down."})}
    matching = exercise(Matching(options, items, "Yes.", opening="In {}:", what="two words"))
    answers = [{"B": " MID", "A": "low"}, ["mid", "?"], ["low", "very  high"], ["low", "?"], "low"]
    assert [matching.check(answer).message for answer in answers] == [
        "Yes.",
        "In A: Lower.",
        "In B: Down.",
        'For B, choose "low", "mid" or "very High".',
        "Give two words.",
    ]
    assert matching.blanks.parts == [Words("A", "low", options), Words("B", "mid", options)]
