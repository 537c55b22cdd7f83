"""The answers of a whole class as CSV: a row for each student, and a column for each part."""

import csv
import io
import re
from collections.abc import Sequence

from svmlessons.questions.exact import tex
from svmlessons.questions.question import Answer, Question


def answers_csv(names: Sequence[str], sheets: Sequence[Sequence[Question]]) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out)
    headings = [
        f"{number}({numeral}) {part.key}"
        for number, question in enumerate(sheets[0], 1)
        for numeral, part in question.numbered_parts
    ]
    writer.writerow(["variant", "name", *headings])
    for variant, (name, questions) in enumerate(zip(names, sheets, strict=True), 1):
        answers = [_answer_cell(part.answer) for question in questions for part in question.parts]
        writer.writerow([variant, _name_cell(name), *answers])
    return out.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads accents


def _name_cell(name: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{name}" if name.startswith(("=", "+", "-", "@")) else name


def _answer_cell(answer: Answer) -> str:
    """A lone fraction is followed by its value, or a spreadsheet would take 3/4 for a date."""
    if isinstance(answer, frozenset):
        return ", ".join(sorted(answer)) or "none"
    text = re.sub(r"\\sqrt\{(\d+)\}", r"√\1", tex(answer))
    text = re.sub(r"\\frac\{(.+?)\}\{(.+?)\}", r"\1/\2", text)
    if not isinstance(answer, tuple):
        if float(answer).is_integer():
            return text
        text += f" ({float(answer):.4g})"
    return re.sub(r"-(?=\d)", "−", text)  # "non-SV" keeps its hyphen
