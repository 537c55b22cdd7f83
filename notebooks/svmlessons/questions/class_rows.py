"""Which rows of a class list are students. Exports add headings, totals and test accounts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from svmviz_tables import folded

_POSTING = {"manual posting", "automatic posting", "muted"}  # Canvas, under an assignment's name
_TEST_ACCOUNT = re.compile(r"student,? test|test,? student|.*_previewuser")  # Canvas, Blackboard
_SUMMARY = re.compile(
    r"points possible|((class|course|grand|group|overall) )?((sub)?totals?|averages?|avg|median)"
    r"( (students|score|mark|grade))?|std( dev)?|stdev|standard deviation|number of students"
)
_MAYBE_SUMMARY = re.compile(
    r"(class )?(mean|sum|count|mode|max|min|maximum|minimum|highest|lowest)|students|gesamt|summe"
    r"|durchschnitt|mittelwert|moyenne|promedio|media|média|totale|totaal|итого|合计|合計|平均"
)
_HEADING = re.compile(
    r"(sur|fore|user|first|last|full)?names?|students?|participants?|list|roster|class"
    r"|id|email|nom|prénom|nombre|apellidos?|nome|cognome|naam|vorname|nachname|姓名|氏名|이름|фио"
)
_IN_A_HEADING = {"full", "first", "last", "given", "family", "of", "and", "number", "no", "s"}
_IN_A_TITLE = re.compile(r"course|group|section|exam|semester|term|learning|lab|tutorial")
_IDENTIFIER = re.compile(r"\S+@\S+|[a-z]*\d{3,}", re.I)


@dataclass(frozen=True)
class Row:
    number: int  # of its line in the file
    cells: Sequence[str]
    name: str
    is_student: bool = True
    doubt: str = ""  # why it may be no student, as the end of a sentence

    @property
    def text(self) -> str:
        return self.name or " ".join(filter(None, self.cells))

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", folded(text))


def _label(text: str) -> str:
    return " ".join(_words(text))


def is_heading(text: str) -> bool:
    """Such as "Name" or "Last name, first name", but not "Student 7"."""
    words = [word for word in _words(text) if word not in _IN_A_HEADING]
    return bool(words) and all(map(_HEADING.fullmatch, words)) and not _has_digits(text)


def is_no_name(text: str) -> bool:
    """Whatever stands around it, this is not a person."""
    return bool(_SUMMARY.fullmatch(_label(text)) or _TEST_ACCOUNT.fullmatch(folded(text)))


def of_lines(lines: Sequence[str]) -> list[Row]:
    """The rows of a list with one name on each line."""
    filled = [line for line in lines if line]
    has_few_digits = 2 * sum(map(_has_digits, filled)) < len(filled)
    has_few_titles = 2 * sum(map(_is_like_a_title, filled)) < len(filled) + 1
    is_single_spaced = any(above and below for above, below in pairwise(lines))
    rows: list[Row] = []
    for number, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=True), 1):
        if not line:
            continue
        if is_heading(line) or is_no_name(line) or _is_rule(line):
            rows.append(Row(number, [line], line, is_student=False))
            continue
        has_digits = _has_digits(line)
        stands_apart = not below and is_single_spaced
        opens_the_list = not rows and (
            stands_apart or is_heading(below) or _is_rule(below) or (has_digits and has_few_digits)
        )
        if opens_the_list or (has_few_titles and _is_like_a_title(line)):
            doubt = "it looks like a title"
        elif has_digits and _MAYBE_SUMMARY.fullmatch(_label(line)):
            doubt = "it looks like a total"
        else:
            doubt = ""
        rows.append(Row(number, [line], line, doubt=doubt))
    return rows


def _has_digits(text: str) -> bool:
    return any(map(str.isdigit, text))


def _is_like_a_title(line: str) -> bool:
    has_word = any(_IN_A_TITLE.fullmatch(w) or _HEADING.fullmatch(w) for w in _words(line))
    return has_word or line.startswith("#") or line.endswith(":")


def _is_rule(line: str) -> bool:
    return bool(re.fullmatch(r"[-=_*#~,; ]+", line))


def of_table(headings: Sequence[str], rows: Sequence[Row]) -> list[Row]:
    """The rows under a table's headings, judged."""
    judged = [_judged(row, headings) for row in rows]
    students = [row for row in judged if row.is_student]
    columns = [k for k in range(len(headings)) if _identifies(k, students)]
    identified = [row.number for row in students if any(row.cell(k) for k in columns)]
    for place, row in enumerate(judged):
        # A total in any language stands before or after the students, and has no ID.
        if identified and row.is_student and not identified[0] <= row.number <= identified[-1]:
            doubt = row.doubt or f"it has no {headings[columns[0]]!r}, as the others do"
            judged[place] = replace(row, doubt=doubt)
    return judged


def _judged(row: Row, headings: Sequence[str]) -> Row:
    filled = [folded(cell) for cell in row.cells if cell]
    texts = [cell for cell in filled if _words(cell) and cell != "(read only)"]
    label = texts[0] if len(texts) == 1 else ""
    is_extra = (
        set(filled) <= {*map(folded, headings)}
        or set(filled) <= _POSTING
        or all(map(_is_rule, filled))
        or is_no_name(label)
        or any(map(_TEST_ACCOUNT.fullmatch, [*texts, " ".join(texts[:2])]))
    )
    if is_extra:
        return replace(row, is_student=False)
    like_a_summary = len(filled) > len(texts) and _MAYBE_SUMMARY.fullmatch(_label(label))
    if like_a_summary or any(map(is_no_name, [row.name, *texts[:1]])):
        return replace(row, doubt="it looks like a total")
    if is_heading(row.name) or (row.name.startswith("#") and _words(row.name)):
        return replace(row, doubt="it looks like a heading")
    return row


def _identifies(column: int, rows: Sequence[Row]) -> bool:
    values = [row.cell(column) for row in rows if row.cell(column)]
    is_distinct = len(set(values)) == len(values) > len(rows) / 2
    return is_distinct and all(map(_IDENTIFIER.fullmatch, values))
