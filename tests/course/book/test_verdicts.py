"""What the book stores of an exercise is what the notebook's own check says."""

from dataclasses import replace

import numpy as np
import pytest

from svmlessons.kit.choices import Choice
from svmlessons.kit.exercise import Exercise
from svmlessons.kit.judges import Value, fault
from svmlessons.kit.rounding import NEARLY
from svmviz_course.book import answer_form
from svmviz_course.book.recording.verdicts import described
from tests.lessons.exercises.course import EXERCISES

IN_THE_PAGE = [
    name for name, e in EXERCISES.items() if e.blanks or isinstance(e.judge, Value | Choice)
]


@pytest.fixture(autouse=True)
def no_pictures(monkeypatch):
    monkeypatch.setattr("svmviz_course.book.recording.verdicts._picture", lambda *_: "")


def number_or_list(values):
    return values[0] if len(values) == 1 else list(values)


def in_the_notebook(name, parts, changes):
    """The notebook's feedback on the right answer, with the parts of these indices changed."""
    exercise, answer = EXERCISES[name], []
    for k, part in enumerate(parts):
        if "options" in part:
            (right,) = [option for option, said in part["options"] if said is None]
        else:
            right = number_or_list(part["right"])
        answer.append(changes.get(k, right))
    if name.startswith("hard_margin") and isinstance(exercise.judge, Value):
        return exercise.check((answer[0][:2], *answer[0][2:]))  # w, and then b
    return exercise.check(exercise.blanks.pack(answer) if exercise.blanks else answer[0])


@pytest.mark.parametrize("name", IN_THE_PAGE)
def test_the_stored_verdicts_are_the_judges_own(name):
    stored = described(EXERCISES[name], save=None)
    parts = stored["parts"]
    right = in_the_notebook(name, parts, {})
    assert (right.verdict, right.message) == ("right", stored["praise"])
    for k, part in enumerate(parts):
        wrong = [(option, said) for option, said in part.get("options", ()) if said]
        wrong += [(number_or_list(slip), said) for slip, said in part.get("slips", ())]
        later = {n: number_or_list(np.add(p["right"], 77)) for n, p in numeric(parts) if n > k}
        for value, said in wrong:
            for changes in ({k: value}, {k: value} | later):
                feedback = in_the_notebook(name, parts, changes)
                assert (feedback.verdict, feedback.message) == ("wrong", said["message"])


def numeric(parts):
    return [(k, part) for k, part in enumerate(parts) if "right" in part]


def varied(right):
    """Multiples and shifts of the right numbers, of all at once and of one at a time."""
    right = np.array(right)
    for where in [np.ones(len(right), bool), *np.eye(len(right), dtype=bool)]:
        multiples = [k * right for k in (-3, -1, 0, 0.5, 0.997, 2, 3, 100)]
        for values in [*multiples, right - 1, right + 0.3]:
            yield np.where(where, values, right).round(4)


@pytest.mark.parametrize("name", IN_THE_PAGE)
def test_the_page_says_what_the_notebook_says_or_only_what_holds_of_any_wrong_answer(name):
    """The page's rule is `fault`, on what is stored. A browser test holds the two together."""
    exercise = EXERCISES[name]
    parts = described(exercise, save=None)["parts"]
    for k, part in numeric(parts):
        slips = [(slip, said["message"]) for slip, said in part["slips"]]
        claims_nothing = [
            getattr(exercise.judge, "in_general", ""),
            "That is not the answer. A hint may help.",
            f"Look again at {part['label']}. A hint may help.",
            NEARLY,  # which is said only of an answer that is near
        ]
        for given in varied(part["right"]):
            given = np.sort(given) if part["any_order"] else given
            page = fault(given, part["right"], slips, otherwise=part["otherwise"])
            notebook = in_the_notebook(name, parts, {k: number_or_list(given.tolist())})
            assert notebook.verdict == ("wrong" if page else "right"), given
            assert not page or page in [notebook.message, *claims_nothing], given


def test_a_line_at_another_scale_is_not_called_a_different_line():
    (part,) = described(EXERCISES["hard_margin.canonical"], save=None)["parts"]
    slips = [(slip, said["message"]) for slip, said in part["slips"]]
    assert "The same line" in fault([1, 1, -2], part["right"], slips, otherwise=part["otherwise"])
    assert "different line" not in part["otherwise"]


def test_words_for_some_answers_are_not_stored_for_all():
    def stored(judge):
        (part,) = described(Exercise(judge, hints=[], solution=""), None)["parts"]
        return part["otherwise"]

    judge = Value(1, "", otherwise=lambda given: "Whole." if given % 1 == 0 else "Not whole.")
    assert stored(judge) == "That is not the answer. A hint may help."
    assert stored(replace(judge, in_general="Count again.")) == "Count again."
    assert stored(Value(1, "", otherwise="No.")) == "No."


@pytest.mark.parametrize(
    ("code", "size", "expected"),
    [
        ("answer = ...", 1, [("Answer", 1)]),
        ("answer = ...", 2, [("Answer", 2)]),
        ("answer = 5", 1, [("Answer", 1)]),
        ("w = (..., ...)\nb = ...", 3, [("w", 2), ("b", 1)]),
        ("one = (..., ...)  # SVMs, images\nall = (..., ...)", 4, [("one", 2), ("all", 2)]),
        ("answer = (..., ...)  # b, f(3)", 2, [("b", 1), ("f(3)", 1)]),
        ("answer = (..., ...)  # C for the left, middle and right", 2, [("Answer", 2)]),
    ],
)
def test_the_boxes_are_named_as_the_cell_names_them(code, size, expected):
    rows = answer_form.rows([{"label": "", "right": np.zeros(size)}], code)
    assert [(row.label, len(row.boxes)) for row in rows] == expected
