"""A class that does not exist, and its hand-ins, for trying the whole round without students."""

import io
import json
import zipfile
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path

from svmlessons.kit.rounding import close
from svmlessons.questions import folders
from svmlessons.questions.boxes import boxes, in_boxes, point_names
from svmlessons.questions.homework.assignment import KEY_FILE, Assignment, labelled_parts
from svmlessons.questions.homework.roster import Student
from svmlessons.questions.question import Part

# The names are made up. Each says what its student does with the homework.
CLASS = {
    "s1001": "All Right",
    "s1002": "Half Right",
    "s1003": "Common Mistakes",
    "s1004": "Left Empty",
    "s1005": "Broken File",
    "s1006": "Never Came",
}
HABITS = ("right", "half", "mistakes", "empty", "broken", "absent")


def write_hand_ins(path: str | Path, homework: str | Path, habits: Sequence[str] = HABITS) -> None:
    """A zip laid out as Moodle's. The homework's students take the `habits` in turn."""
    assignment = Assignment.read(Path(homework).expanduser() / KEY_FILE)
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for k, (student, habit) in enumerate(zip(assignment.students, cycle(habits), strict=False)):
            if habit != "absent":
                text = _hand_in(assignment, student, habit)
                name = (
                    f"{student.name}_{700 + k}_assignsubmission_file/svm-homework-{student.id}.txt"
                )
                archive.writestr(name, text[: len(text) // 2] if habit == "broken" else text)
    folders.create(Path(path).expanduser(), out.getvalue())


def _hand_in(assignment: Assignment, student: Student, habit: str) -> str:
    answers = {}
    for number, question in enumerate(assignment.questions(student), 1):
        names = point_names(question)
        for label, part in labelled_parts(number, question):
            numbers = in_boxes(part.answer, part, names)
            if habit == "mistakes" or (habit == "half" and number % 2 == 0):
                numbers = _wrong(part, names)
            answer: dict[str, object] = {
                "typed": [f"{value:.15g}" for value in numbers],
                "numbers": numbers,
            }
            if habit == "empty":
                answer = {"typed": [""] * len(numbers), "numbers": [None] * len(numbers)}
            has_reason = part.written and habit == "right"
            answers[label] = {**answer, "reason": "A made-up reason." if has_reason else ""}
    head = {"svmviz": "homework", "version": 1, "homework": assignment.code, "id": student.id}
    return json.dumps({**head, "saved": "2027-01-15T09:30:00.000Z", "answers": answers})


def _wrong(part: Part, names: list[str]) -> list[float]:
    """The first named mistake that changes the answer, or else a slip in every box."""
    right = in_boxes(part.answer, part, names)
    is_chosen = boxes(part, names).sort in ("ticks", "categories")
    slip = [float(not value) if is_chosen else value + 1 for value in right]
    named = (in_boxes(answer, part, names) for answer, _ in part.mistakes)
    return next((numbers for numbers in named if not close(numbers, right)), slip)
