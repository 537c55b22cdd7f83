"""marks.csv, for the gradebook, and by-hand.csv, for the parts that need a person."""

import csv
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from svmlessons.questions.answer_table import as_csv, text_cell
from svmlessons.questions.homework.collecting import Trouble
from svmlessons.questions.homework.marks import Given, MarkedWork, by_part
from svmlessons.questions.homework.roster import Student
from svmlessons.questions.markup import one_line
from svmlessons.questions.question import Question
from svmviz_tables import folded, read_contents

_NEEDED = ("mark", "out of", "code")


def marks_csv(
    students: Sequence[Student],
    works: Mapping[Student, MarkedWork],
    troubles: Sequence[Trouble],
    example: Sequence[Question],
) -> bytes:
    """A student with no hand-in that counts has empty cells, which are not 0."""
    questions = [f"question {number}" for number in range(1, len(example) + 1)]
    out_of = sum(question.marks for question in example)
    rows: list[list[object]] = [["ID", "name", *questions, "total", "out of", "to mark", "status"]]
    for student in students:
        kinds = dict.fromkeys(trouble.label for trouble in troubles if trouble.student == student)
        status = ", ".join(kinds)
        cells: list[object] = [""] * len(questions) + ["", out_of, ""]
        if work := works.get(student):
            by_question = [f"{sum(part.earned for part in parts):g}" for parts in work.parts]
            cells = [*by_question, f"{work.total:g}", out_of, work.waiting]
            status = f"{_status(work)} (also: {status})" if status else _status(work)
        rows.append([text_cell(student.id), text_cell(student.name), *cells, status])
    return as_csv(rows)


def _status(work: MarkedWork) -> str:
    if all(part.verdict == "empty" and not part.by_hand for part in work.all_parts):
        return "empty"
    return "partly marked" if work.waiting else "marked"


def by_hand_csv(works: Iterable[MarkedWork]) -> bytes:
    """All the answers to one part stand together, which is how people mark."""
    headings = ["part", "ID", "name", "answer", "right answer", "verdict", "reason"]
    rows: list[list[object]] = [[*headings, "mark", "out of", "comment", "code"]]
    for part in (part for parts in by_part(works) for part in parts if part.by_hand):
        # In quotes, 1/2 does not become a date.
        answers = [f"“{part.answer}”", f"“{part.right_answer}”"]
        texts = [part.student.id, part.student.name, *answers, part.verdict, part.entry.reason]
        marks, comment = part.given or Given(0, "")
        mark = "" if part.waiting else f"{marks:g}"
        cells = [text_cell(one_line(text)) for text in texts]
        rows.append([part.label, *cells, mark, part.by_hand, text_cell(comment), part.code])
    return as_csv(rows)


def read_by_hand(path: Path) -> dict[str, Given]:
    """The marks that were filled in, each under the code of its row."""
    given: dict[str, Given] = {}
    for line, row in _rows(path):
        if not row["mark"]:
            continue
        place = f"Line {line} of {path}"
        if not row["code"]:
            raise ValueError(f"{place} has a mark, but no code to say what it is for.")
        try:
            mark, out_of = (float(row[name].replace(",", ".")) for name in ("mark", "out of"))
        except ValueError:
            raise ValueError(f"{place} has the mark {row['mark']!r}. Give a number.") from None
        if not 0 <= mark <= out_of:
            raise ValueError(f"{place} has the mark {row['mark']}. Give from 0 to {out_of:g}.")
        own = Given(mark, row.get("comment", "").removeprefix("'"))
        if given.setdefault(row["code"].lower(), own) != own:
            raise ValueError(f"{place} marks the same answer as an earlier line. Keep only one.")
    return given


def _rows(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """The rows under the headings, with their lines, as a spreadsheet of any country saves them."""
    contents = read_contents(path, None)
    readings = [contents.rows]
    for separator in ",;\t" if contents.lines else "":
        reader = csv.reader((f"{line}\n" for line in contents.lines), delimiter=separator)
        readings.append([(reader.line_num, cells) for cells in reader])
    for rows in readings:
        for top, (_, cells) in enumerate(rows):
            headings = [*map(folded, cells)]
            if set(_NEEDED) <= set(headings):
                for line, cells in rows[top + 1 :]:
                    row = dict(zip(headings, map(one_line, cells), strict=False))
                    yield line, dict.fromkeys(_NEEDED, "") | row
                return
    raise ValueError(
        f'{path} lacks the columns "mark", "out of" and "code". Give the by-hand.csv that '
        "mark wrote, with your marks filled in."
    )
