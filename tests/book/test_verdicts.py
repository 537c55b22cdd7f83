"""What the book stores of an exercise is what the notebook's own check says."""

import importlib
from pathlib import Path

import numpy as np
import pytest

import svmlessons
from svmlessons.book import answer_form
from svmlessons.book.recording.verdicts import described
from svmlessons.kit.choices import Choice
from svmlessons.kit.exercise import Exercise, Feedback
from svmlessons.kit.judges import Value

EXERCISES = {
    f"{path.parent.name}.{name}": exercise
    for path in sorted(Path(svmlessons.__file__).parent.glob("*/exercises.py"))
    for name, exercise in vars(
        importlib.import_module(f"svmlessons.{path.parent.name}.exercises")
    ).items()
    if isinstance(exercise, Exercise)
}
IN_THE_PAGE = [
    name for name, e in EXERCISES.items() if e.blanks or isinstance(e.judge, Value | Choice)
]


@pytest.fixture(autouse=True)
def no_pictures(monkeypatch):
    monkeypatch.setattr(Feedback, "png", b"")


@pytest.mark.parametrize("name", IN_THE_PAGE)
def test_the_stored_verdicts_are_the_judges_own(name):
    exercise = EXERCISES[name]
    stored = described(exercise, keep=None)
    parts = stored["parts"]

    def number_or_list(values):
        return values[0] if len(values) == 1 else values

    def check(k=None, value=None):
        answer = []
        for n, part in enumerate(parts):
            if "options" in part:
                (right,) = [option for option, said in part["options"] if said is None]
            else:
                right = number_or_list(part["right"])
            answer.append(value if n == k else right)
        if name.startswith("hard_margin") and isinstance(exercise.judge, Value):
            return exercise.check((answer[0][:2], *answer[0][2:]))  # w, and then b
        return exercise.check(exercise.blanks.pack(answer) if exercise.blanks else answer[0])

    assert (check().verdict, check().message) == ("right", stored["praise"])
    for k, part in enumerate(parts):
        wrong = [(option, said) for option, said in part.get("options", ()) if said]
        wrong += [(number_or_list(slip), said) for slip, said in part.get("slips", ())]
        for value, said in wrong:
            assert (check(k, value).verdict, check(k, value).message) == ("wrong", said["message"])


def test_words_that_quote_the_answer_are_not_stored_for_other_answers():
    judge = Value(1, "Yes.", otherwise=lambda given: f"Not {given}.")
    (part,) = described(Exercise(judge, hints=[], solution=""), None)["parts"]
    assert not any(map(str.isdigit, part["otherwise"]))
    (part,) = described(Exercise(Value(1, "", otherwise="No."), hints=[], solution=""), None)[
        "parts"
    ]
    assert part["otherwise"] == "No."


@pytest.mark.parametrize(
    ("code", "size", "expected"),
    [
        ("answer = ...", 1, [("answer", 1)]),
        ("answer = ...", 2, [("answer", 2)]),
        ("answer = 5", 1, [("answer", 1)]),
        ("w = (..., ...)\nb = ...", 3, [("w", 2), ("b", 1)]),
        ("one = (..., ...)  # SVMs, images\nall = (..., ...)", 4, [("one", 2), ("all", 2)]),
        ("answer = (..., ...)  # b, f(3)", 2, [("b", 1), ("f(3)", 1)]),
        ("answer = (..., ...)  # C for the left, middle and right", 2, [("answer", 2)]),
    ],
)
def test_the_boxes_are_named_as_the_cell_names_them(code, size, expected):
    rows = answer_form.rows([{"label": "", "right": np.zeros(size)}], code)
    assert [(row.label, len(row.boxes)) for row in rows] == expected
