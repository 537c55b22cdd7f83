"""The students of a class, each with the ID that they type: from a list, a dict or a file."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from numbers import Integral
from os import PathLike
from pathlib import Path

import pandas as pd

from svmlessons.questions import class_list
from svmlessons.questions.class_list import MOST_STUDENTS, ClassFile, Students
from svmlessons.questions.class_rows import Row
from svmlessons.questions.markup import one_line
from svmviz_tables import folded, listing

LONGEST_ID = 100
_SPREADSHEET_DIGITS = 15  # a spreadsheet turns any further digits of a number into zeros

# Headings are matched in lower case, with only their letters.
_ID_HEADING = re.compile(
    r"(student|sis|user|sisuser|sislogin|login|orgdefined|campus|university|net)?id(number|no)?"
    r"|(student|matric|matriculation|registration|roll|candidate|enroll?ment)(number|no|nr)"
    r"|username|login|matrikel(nummer|nr)?|idnummer|studentnummer|matricule|matr[ií]cula|matricola"
    r"|num[ée]ro(d?[ée]tudiant|didentification)|n[úu]merodeid|学号|學號|学籍番号|학번"
)
_GIVEN_NAME = re.compile(r"(first|given|fore)names?|vorname|prénom|nombre|nome|voornaam")
_FAMILY_NAME = re.compile(
    r"(last|family|sur)name|nachname|nom(defamille)?|apellidos?|cognome|achternaam"
)
_WHOLE_NAME = re.compile(
    r"(full|student|students)?name|student|nom|nombre|nome|naam|姓名|氏名|이름|фио"
)

_WITH_DECIMALS = re.compile(r"(\d+)[.,](\d+)")
_RUINED = re.compile(
    r"\d([.,]\d+e\+?|e\+)\d+"  # 1.23E+11
    r"|\d{1,3}(,\d{3})+(\.0+)?"  # 1,234,567
    r"|\d{4}-\d\d-\d\d 00:00:00"  # taken for a date
    r'|#(n/a|ref!|value!|name\?|#+)|=".*"',
    re.I,
)


@dataclass(frozen=True)
class Student:
    id: str  # as the list spells it
    name: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name else self.id


def plain_id(text: str) -> str:
    """What two spellings of one ID have in common. The homework page has the same rule."""
    text = unicodedata.normalize("NFKC", text)
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text).lower()
    text = "".join(c for c in text if not c.isspace() and unicodedata.category(c) != "Cf")
    return (text.lstrip("0") or "0") if text.isdecimal() else text


def students_of(
    students: Students,
    id_column: str = "",
    columns: str | Sequence[str] = (),
    encoding: str | None = None,
    keep: Collection[int] = (),
    skip: Collection[int] = (),
) -> list[Student]:
    """The class, from a list of IDs, a dict from ID to name, or a .txt, CSV or xlsx file.

    In a table, `id_column` holds the ID, and `columns` make up the name.
    """
    if isinstance(students, str | PathLike):
        file = ClassFile(Path(students), encoding)
        (rows, names), unit = _read(file, id_column, class_list.as_list(columns)), "Line"
    elif isinstance(students, Iterable) and not isinstance(students, pd.DataFrame | bytes):
        (rows, names), unit = _listed(students), "Student"
    else:
        raise ValueError(
            "Homework needs each student's ID. Give a list of IDs, a dict from ID to name, "
            "or the path of a class list."
        )
    chosen = _without_decimals(class_list.chosen_rows(rows, unit, keep, skip, known_by="ID"))
    if faults := [*_unusable(chosen, unit, keep)] or [*_repeated(chosen, unit)]:
        raise ValueError("\n".join(faults[:20]))
    return [Student(row.name, names.get(row.number, "")) for row in chosen]


# Rows that are named by their IDs, and the students' names by the number of the row.
_Listing = tuple[list[Row], dict[int, str]]


def _listed(students: Iterable[object]) -> _Listing:
    rows, names = [], {}
    for number, item in enumerate(islice(students, 2 * MOST_STUDENTS), 1):
        if isinstance(item, Student):
            id, name = item.id, item.name
        else:
            id = _as_text(item, number)
            name = _as_text(students[item], number) if isinstance(students, Mapping) else ""
        rows.append(Row(number, [name], _id_in(id)))
        names[number] = name
    return rows, names


def _as_text(value: object, number: int) -> str:
    if isinstance(value, Collection) and not isinstance(value, str):
        raise ValueError(
            f"Student {number} is a {type(value).__name__}, and not one ID or name. "
            'Give a list of IDs, or a dict such as {"1001": "Ana"}.'
        )
    return "" if not isinstance(value, Integral) and pd.isna(value) else one_line(value)


def _id_in(cell: str) -> str:
    """Exports fill an empty cell with a dash or a word."""
    is_empty = folded(cell) in ("nan", "n/a", "null", "none") or not re.search(r"[\w#]", cell)
    return "" if is_empty else cell


def _read(file: ClassFile, id_column: str, columns: list[str]) -> _Listing:
    wanted = [id_column, *columns] if id_column else columns
    if wanted:
        headings = file.headings(lambda cells: class_list.has_columns(cells, wanted))
    else:
        headings = file.headings(lambda cells: bool(_matching(_ID_HEADING, cells)))
    if file.is_plain_text and not wanted and not headings:
        return [*map(_as_an_id, file.lines())], {}
    if not headings:
        has = file.likely_headings()
        lacks = [column for column in wanted if not class_list.has_columns(has, [column])]
        cause = f"{file.name} has no column {listing(lacks)}." if lacks else ""
        raise _which_column(cause or f"No heading of {file.name} is plainly an ID.", has)
    cells = headings.cells
    id_column = id_column or _id_column(file.name, cells, columns)
    others = [cell for cell in cells if folded(cell) != folded(id_column)]
    if sum(folded(cell) == folded(id_column) for cell in cells) > 1:
        raise ValueError(f"Two columns of {file.name} are headed {id_column!r}. Rename one.")
    columns = [column for column in columns if folded(column) != folded(id_column)]
    columns = columns or _name_columns(others)
    place = [*map(folded, cells)].index(folded(id_column))
    rows = headings.rows(columns or [id_column])
    names = {row.number: row.name for row in rows} if columns else {}
    return [replace(row, name=_id_in(row.cell(place))) for row in rows], names


def _as_an_id(line: Row) -> Row:
    words = line.name.split()
    has_a_name = any(word.isalpha() and not word.isupper() for word in words)
    if re.search("[,;]", line.name) or (has_a_name and re.search(r"\d{3}", line.name)):
        doubt = "it holds more than an ID. For IDs with names, use a CSV file with headings"
        return replace(line, doubt=line.doubt or doubt)
    return line


def _matching(pattern: re.Pattern[str], headings: list[str]) -> list[str]:
    return [h for h in headings if pattern.fullmatch(re.sub(r"[\W_]", "", folded(h)))]


def _which_column(cause: str, headings: list[str]) -> ValueError:
    return ValueError(
        f"{cause} Give id_column= with the column whose IDs your students know, because they "
        f"must type them. The columns are: {listing(headings, 20)}. A list with no headings can "
        "be a .txt file, with one ID on each line."
    )


def _id_column(file: str, headings: list[str], columns: list[str]) -> str:
    found = _matching(_ID_HEADING, columns) or _matching(_ID_HEADING, headings)
    if len(found) > 1:
        raise _which_column(f"{file} has several kinds of ID: {listing(found)}.", headings)
    if not found:
        raise _which_column(f"No heading of {file} is plainly an ID.", headings)
    print(f"Students must type their ID as in the column {found[0]!r}. For another: id_column=.")
    return found[0]


def _name_columns(headings: list[str]) -> list[str]:
    given, family = _matching(_GIVEN_NAME, headings), _matching(_FAMILY_NAME, headings)
    whole = _matching(_WHOLE_NAME, headings)
    # Beside "Surname" or "Vorname", a column "Name" holds the other half.
    half = [heading for heading in whole if folded(heading) == "name"]
    halves = (given or half)[:1] + (family or half)[:1]
    columns = halves if len(set(halves)) == 2 else (whole or halves)[:1]
    if columns:
        print(f"The names are from {listing(columns)}. For others: columns=.")
    else:
        print("No column plainly holds names, so students go by their IDs. To add names: columns=.")
    return columns


def _without_decimals(rows: list[Row]) -> list[Row]:
    """12345.0 is how pandas writes 12345, unless other IDs show that the point belongs."""
    found = {row.number: _WITH_DECIMALS.fullmatch(row.name) for row in rows}
    if any(match and match[2] not in ("0", "00") for match in found.values()):
        return rows
    return [replace(row, name=match[1]) if (match := found[row.number]) else row for row in rows]


def _unusable(rows: list[Row], unit: str, keep: Collection[int]) -> Iterable[str]:
    long = {row.name for row in rows if row.name.isdecimal() and row.name[_SPREADSHEET_DIGITS:]}
    are_rounded = not any(id[_SPREADSHEET_DIGITS:].strip("0") for id in long)
    for row in rows:
        start = f"{unit} {row.number} has the ID {listing([row.name])}"
        is_ruined = _RUINED.fullmatch(row.name) or (are_rounded and row.name in long)
        if len(row.name) > LONGEST_ID:
            yield f"{start}, which is over {LONGEST_ID} characters long. Use a shorter ID."
        elif is_ruined and row.number not in keep:
            yield (
                f"{start}, which a spreadsheet seems to have changed. Export the list again, and "
                f"do not save it from a spreadsheet. If the ID is right, give keep=[{row.number}]."
            )


def _repeated(rows: list[Row], unit: str) -> Iterable[str]:
    seen: dict[str, Row] = {}
    for row in rows:
        first = seen.setdefault(plain_id(row.name), row)
        if first is not row:
            yield (
                f"{unit}s {first.number} and {row.number} have the same ID: {first.name!r} and "
                f"{row.name!r}. Capitals, spaces and zeros at the start make no difference. "
                f"Correct one. If they are one student, give skip=[{row.number}]."
            )
