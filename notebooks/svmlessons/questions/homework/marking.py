"""Marking what a class handed in, into a new folder."""

from collections import Counter
from functools import cache
from itertools import chain, count
from pathlib import Path
from urllib.parse import urlsplit

from svmlessons.questions import figures, folders
from svmlessons.questions.boxes import boxes, point_names
from svmlessons.questions.homework import tables
from svmlessons.questions.homework.assignment import KEY_FILE, Assignment, labelled_parts
from svmlessons.questions.homework.collecting import Trouble, collect
from svmlessons.questions.homework.marks import Given, MarkedWork, marked
from svmlessons.questions.homework.progress import counted
from svmlessons.questions.homework.reports import Reports, page_of
from svmlessons.questions.homework.roster import Student


def mark(
    hand_ins: Path, homework: Path, folder: Path | None, by_hand: Path | None, book: str
) -> None:
    assignment = Assignment.read(homework / KEY_FILE)
    if book and urlsplit(book).scheme not in ("http", "https"):
        raise ValueError(f"book= takes the web book's address, from https:// on, not {book!r}.")
    folder = folders.empty(folder or _next_folder(homework))
    given = _given(homework, by_hand)
    questions = cache(assignment.questions)

    def sizes(student: Student) -> dict[str, int]:
        return {
            label: len(boxes(part, point_names(question)).labels)
            for number, question in enumerate(questions(student), 1)
            for label, part in labelled_parts(number, question)
        }

    students = assignment.students
    print(f"Reading {hand_ins}.", flush=True)
    collected = collect(hand_ins, students, assignment.code, sizes)
    with figures.notation_set_to(assignment.notation):
        works = {
            student: marked(student, collected.counted[student], questions(student), given)
            for student in counted("Marked", [s for s in students if s in collected.counted])
        }
    _check_given(given, works)
    book = book.removesuffix("index.html").rstrip("/")
    reports = Reports(assignment, book, works, collected.troubles)
    for student in counted("Wrote the pages of", students):
        folders.create(folder / page_of(student), reports.for_student(student).encode())
    files = {
        "lecturer.html": reports.for_lecturer().encode(),
        "by-hand.csv": tables.by_hand_csv(works.values()),
        "marks.csv": tables.marks_csv(students, works, collected.troubles, questions(students[0])),
    }
    for name, content in files.items():
        folders.create(folder / name, content)
    _sum_up(folder, len(students), works, collected.troubles)


def _next_folder(homework: Path) -> Path:
    names = chain(["marks"], (f"marks-{number}" for number in count(2)))
    return next(homework / name for name in names if not (homework / name).exists())


def _given(homework: Path, by_hand: Path | None) -> dict[str, Given]:
    """The marks by hand from earlier runs. Where files differ, the one saved last is right."""
    earlier = [file for end in ("csv", "xlsx") for file in homework.glob(f"marks*/by-hand*.{end}")]
    files = sorted(earlier, key=lambda file: file.stat().st_mtime_ns)
    given: dict[str, Given] = {}
    for file in [*files, by_hand] if by_hand else files:
        given |= tables.read_by_hand(file)
    return given


def _check_given(given: dict[str, Given], works: dict[Student, MarkedWork]) -> None:
    used = [part for work in works.values() for part in work.all_parts if part.given]
    for part in used:
        if given[part.code].marks > part.by_hand:
            raise ValueError(
                f"You can give {part.student.id} at most {part.by_hand} for {part.label}."
            )
    filled_in = {code for code, own in given.items() if own != Given(0, "")}
    unused = filled_in - {part.code for part in used}
    if filled_in:
        print(f"Marks by hand that were taken over: {len(filled_in) - len(unused)}.")
    if unused:
        print(f"Left out, because their answers have changed or are gone: {len(unused)}.")


def _sum_up(
    folder: Path, size: int, works: dict[Student, MarkedWork], troubles: list[Trouble]
) -> None:
    print(f"{len(works)} of {size} students have marks, in {folder / 'marks.csv'}.")
    if troubles:
        kinds = Counter(trouble.kind for trouble in troubles)
        print(f"To look into: {', '.join(f'{n} {kind}' for kind, n in kinds.items())}.")
    if waiting := sum(bool(part.waiting) for work in works.values() for part in work.all_parts):
        print(f"Parts for you to mark, in by-hand.csv: {waiting}. The totals do not have them yet.")
    print(f"Open {folder / 'lecturer.html'}.")
