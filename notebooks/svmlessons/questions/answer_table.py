"""The answers of a whole class as CSV: a row for each student, and a column for each number."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

import numpy as np

from svmlessons.questions.boxes import boxes, point_names
from svmlessons.questions.exact import Number, Root
from svmlessons.questions.question import Part, Question

# Where the decimal sign is a comma, a spreadsheet also starts a cell after a semicolon.
_FORMULA_START = re.compile(r'^(?=[\t\r\n])|(?:^|(?<=[;\t\r\n]))(?=[ "]*[-=+@－＝＋＠])')


def answers_csv(
    names: Sequence[str], sheets: Sequence[Sequence[Question]], *, ids: Sequence[str] | None = None
) -> bytes:
    """A row starts with the variant's number, or with one of `ids`, and then the name."""
    first = "variant" if ids is None else "ID"
    labels = map(str, range(1, len(names) + 1)) if ids is None else ids
    answers = [_parts(questions) for questions in sheets]
    # The variants of one part may differ in their points. Its columns still stay together.
    headings = {
        heading: None for part in zip(*answers, strict=True) for cells in part for heading in cells
    }
    rows = [[first, "name", *headings]]
    for label, name, parts in zip(labels, names, answers, strict=True):
        row = {heading: cell for cells in parts for heading, cell in cells.items()}
        rows.append([text_cell(label), text_cell(name), *(row.get(key, "") for key in headings)])
    return as_csv(rows)


def as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads accents


def text_cell(text: str) -> str:
    """A user's text, with an apostrophe wherever a spreadsheet could see a formula begin."""
    return _FORMULA_START.sub("'", text)


def _parts(questions: Sequence[Question]) -> list[dict[str, str]]:
    return [
        _cells(f"{number}({numeral}) {part.key}", part, point_names(question))
        for number, question in enumerate(questions, 1)
        for numeral, part in question.numbered_parts
    ]


def _cells(heading: str, part: Part, names: list[str]) -> dict[str, str]:
    """The cells of a part, by their headings."""
    answer = part.answer
    if isinstance(answer, frozenset):
        return {heading: ", ".join(sorted(answer)) or "none"}
    if not isinstance(answer, tuple):
        return {heading: _cell(answer)}
    labels = range(1, len(answer) + 1) if boxes(part, names).sort == "numbers" else names
    return {f"{heading} {label}": _cell(one) for label, one in zip(labels, answer, strict=True)}


def _cell(value: Number | Root | str) -> str:
    if isinstance(value, str):
        return value
    return np.format_float_positional(float(value), precision=10, fractional=False, trim="-")
