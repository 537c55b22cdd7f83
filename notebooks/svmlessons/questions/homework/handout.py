"""The page that a whole class gets. It holds each student's questions, and nothing else of them."""

import base64
import gzip
import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

from markupsafe import Markup

import svmviz_pages
from svmlessons.kit import in_notation
from svmlessons.questions import folders, seeds, svg
from svmlessons.questions.answer_table import answers_csv
from svmlessons.questions.homework.assignment import KEY_FILE, Assignment
from svmlessons.questions.homework.progress import counted
from svmlessons.questions.homework.roster import Student, plain_id
from svmlessons.questions.question import CONVENTIONS, Question
from svmlessons.questions.sources import Copy, Sources
from svmlessons.questions.web import PAGES, question_html

# To notice a mistyped ID, the page must be able to test one. These make each test slow, so that
# the IDs of the class cannot be found quickly by trying them all.
_ROUNDS = 100_000


def write(
    folder: Path, sources: Sources, kinds: Sequence[str], students: Sequence[Student]
) -> None:
    """The page, with what the lecturer keeps beside it."""
    assignment = Assignment(
        str(sources.seed), tuple(kinds), sources.notation, sources.heading, tuple(students)
    )
    sheets = [assignment.questions(student) for student in students]
    names, ids = [student.name for student in students], [student.id for student in students]
    copies = [Copy(str(student), None, own) for student, own in zip(students, sheets, strict=True)]
    files = seeds.files(sources.seed) | {
        KEY_FILE: assignment.as_key(),
        "answers.csv": answers_csv(names, sheets, ids=ids),
        "solutions.html": sources.web_page(copies, solutions=True).encode(),
        "homework.html": _page(assignment, sheets).encode(),
    }
    for name, content in files.items():
        folders.create(folder / name, content)
    print(f"Wrote a homework for {len(students)} students, with IDs such as {ids[0]}, to {folder}.")
    print("Hand out homework.html alone. Keep the rest secret: you need it to mark.")
    print("The same seed, kinds and title give this homework again. Give the next one a new title.")


def _page(assignment: Assignment, sheets: list[list[Question]]) -> str:
    pairs = list(zip(assignment.students, sheets, strict=True))
    variants = {
        _tag(student, assignment.code): _variant(questions, assignment.notation)
        for student, questions in counted("Set the questions of", pairs)
    }
    # Sorted, so that the order of the list is lost too.
    packed = gzip.compress(json.dumps(variants, sort_keys=True).encode(), mtime=0)
    body = PAGES.get_template("homework.html.jinja").render(
        assignment=assignment,
        total=sum(question.marks for question in sheets[0]),
        conventions=in_notation(CONVENTIONS, assignment.notation),
        rounds=_ROUNDS,
        variants=base64.b64encode(packed).decode(),
    )
    styles = ["boxes", "homework"]
    return svmviz_pages.page(
        assignment.heading, Markup(body), entry="homework/start", styles=styles
    )


def _tag(student: Student, code: str) -> str:
    """As `tagOfId` in svmviz_pages/js/homework/variants.js."""
    own = plain_id(student.id).encode()
    return hashlib.pbkdf2_hmac("sha256", own, code.encode(), _ROUNDS, dklen=8).hex()


def _variant(questions: list[Question], notation: str) -> str:
    shown = []
    for question in questions:
        figure = svg.picture_if_any(question, notation, solved=False)
        shown.append(
            {
                "title": in_notation(question.title, notation),
                "marks": question.marks,
                "body": Markup(
                    question_html(question, figure, notation, reason="Your reason, or your checks")
                ),
            }
        )
    return PAGES.get_template("variant.html.jinja").render(questions=shown)
