"""The names of a class: from a number, a list, or a file."""

import csv
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from numbers import Integral
from os import PathLike
from pathlib import Path

import pandas as pd

from svmlessons.questions import class_rows
from svmlessons.questions.class_rows import Row
from svmlessons.questions.markup import as_printed, one_line
from svmviz_tables import Refusal, folded, listing, read_contents

MOST_STUDENTS = 2000
_MOST_ROWS = 5 * MOST_STUDENTS  # past this, a file is refused before its rows are judged
_MOST_TITLE_ROWS = 20
_NO_SEPARATOR = "\x1f"

Students = int | str | PathLike[str] | Iterable[object]


@dataclass(frozen=True)
class _Table:
    """One way to read a file as numbered rows. Its headings will tell whether it is right."""

    rows: list[tuple[int, list[str]]]
    separator: str = ""  # none in a workbook


def names_of(
    students: Students,
    columns: str | Sequence[str],
    encoding: str | None,
    keep: Collection[int] = (),
    skip: Collection[int] = (),
) -> list[str]:
    """One name for each student. Given only their number, the names are empty."""
    if isinstance(students, Integral):
        _check_size(int(students))
        return [""] * int(students)
    if isinstance(students, str | PathLike):
        wanted = [columns] if isinstance(columns, str) else list(columns)
        rows, unit = _read(Path(students), wanted, encoding), "Line"
    elif isinstance(students, Iterable) and not isinstance(students, pd.DataFrame):
        rows, unit = _listed(students), "Name"
    else:
        raise ValueError("Give the number of students, a list of their names, or a file's path.")
    chosen = _chosen(rows, unit, keep, skip)
    _check_size(len(chosen))
    _require_distinct(chosen, unit)
    return [row.name for row in chosen]


def _check_size(size: int, least: int = 1, most: int = MOST_STUDENTS) -> None:
    if not least <= size <= most:
        raise ValueError(f"A class has from 1 to {MOST_STUDENTS:,} students.")


def _listed(students: Iterable[object]) -> list[Row]:
    names = ["" if pd.isna(name) is True else one_line(name) for name in students]
    return [
        Row(k, [name], name, not class_rows.is_no_name(name)) for k, name in enumerate(names, 1)
    ]


def _chosen(rows: list[Row], unit: str, keep: Collection[int], skip: Collection[int]) -> list[Row]:
    """The students. Every other row is reported, and a row in doubt is refused."""
    for option in (keep, skip):
        if not isinstance(option, Collection) or set(option) - {row.number for row in rows}:
            raise ValueError(
                f"keep= and skip= take lists of lines that are in use, not {option!r}."
            )
    chosen, faults = [], []
    for row in rows:
        number = row.number
        if number in skip or not (row.is_student or number in keep):
            print(f"{unit} {number} ({row.text[:60]}) gets no sheet. To add it: keep=[{number}].")
        elif not row.name:
            faults.append(f"{unit} {number} has no name. Fill it in, or give skip=[{number}].")
        elif row.doubt and number not in keep:
            faults.append(
                f"{unit} {number} ({row.text[:60]}) may not be one student: {row.doubt}. "
                f"Give skip=[{number}] to leave it out, or keep=[{number}] to give it a sheet."
            )
        else:
            chosen.append(row)
    if faults:
        raise ValueError("\n".join(faults[:20]))
    return chosen


def _require_distinct(rows: list[Row], unit: str) -> None:
    seen: dict[str, Row] = {}
    for row in rows:
        first = seen.setdefault(as_printed(row.name), row)
        if first is not row:
            raise ValueError(
                f"{unit}s {first.number} and {row.number} are both {row.name!r}, so their sheets "
                'could not be told apart. Add a second column, as in columns=["Name", "ID"], or '
                f"add to one name. If they are one student, give skip=[{row.number}]."
            )


def _read(path: Path, columns: list[str], encoding: str | None) -> list[Row]:
    try:
        contents = read_contents(path, encoding)
    except Refusal as refusal:
        if refusal.option != "sheet":
            raise
        raise ValueError(f"{refusal.cause} Save the class's sheet alone, as CSV.") from None
    for note in contents.notes:
        print(note)
    if not contents.lines:
        tables = [_Table(contents.rows)]
    elif path.suffix.lower() == ".txt" and not columns:
        _check_size(sum(map(bool, contents.lines)), least=0, most=_MOST_ROWS)
        return class_rows.of_lines([*map(one_line, contents.lines)])
    else:
        tables = [_delimited(contents.lines, separator) for separator in f",;\t{_NO_SEPARATOR}"]
    found = []
    tops = []
    for table in tables:
        for top, (number, cells) in enumerate(table.rows[:_MOST_TITLE_ROWS]):
            tops.append(cells)
            if _are_headings(cells, table.separator, columns):
                found.append((number, table, top))
    if found:
        # The highest, because "Student, Test" further down would pass for headings too.
        _, table, top = min(found, key=lambda place: place[0])
        _check_size(len(table.rows), least=0, most=_MOST_ROWS)
        return _rows(table, top, columns)
    likely = [row for row in tops if any(map(class_rows.is_heading, row))] or tops
    widest: list[str] = max(likely, key=len, default=[])
    raise ValueError(
        f'Say which columns of {path.name} hold the name, such as columns=["Surname", "Given '
        f'name"]. It has: {listing(widest, 20)}. A list with no headings '
        "can be a .txt file, with one name on each line."
    )


def _are_headings(cells: list[str], separator: str, columns: list[str]) -> bool:
    # Under a lone heading, the comma of "Smith, Anna" is part of the name.
    may_split = len(cells) > 1 or separator in ("", _NO_SEPARATOR)
    return bool(columns) and may_split and {*map(folded, columns)} <= {*map(folded, cells)}


def _delimited(lines: list[str], separator: str) -> _Table:
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    rows: list[tuple[int, list[str]]] = []
    start = 1
    for row in reader:
        if len(rows) > _MOST_ROWS:
            break
        if "".join(row).strip():
            rows.append((start, row))
        start = reader.line_num + 1
    return _Table(rows, separator)


def _rows(table: _Table, top: int, columns: list[str]) -> list[Row]:
    """Every row but the headings, which are row `top` of the table."""
    line, headings = table.rows[top]
    places = [[*map(folded, headings)].index(folded(column)) for column in columns]
    rows = []
    for number, raw in table.rows:
        _require_closed_quotes(number, raw, table.separator, len(headings))
        cells = [*map(one_line, raw)]
        name = one_line(" ".join(cells[place] for place in places if place < len(cells)))
        overflows = table.separator and any(cells[len(headings) :])
        doubt = f"it has more cells than headings. Put a cell with a {table.separator!r} in quotes"
        rows.append(Row(number, cells, name, doubt=doubt if overflows else ""))
    touches = top > 0 and rows[top - 1].number == line - 1
    above = [_above_headings(row, headings, touches) for row in rows[:top]]
    return above + class_rows.of_table(headings, rows[top + 1 :])


def _above_headings(row: Row, headings: list[str], touches: bool) -> Row:
    """A title, unless the headings were sorted in among the students."""
    is_full = sum(map(bool, row.cells)) >= sum(map(bool, headings))
    if row.name and is_full and touches:
        return replace(row, doubt="it stands above the headings")
    return replace(row, is_student=False, doubt="")


def _require_closed_quotes(number: int, cells: list[str], separator: str, width: int) -> None:
    """An open quotation mark takes the students below it into its own cell."""
    for cell in cells if separator else ():
        _, *below = cell.split("\n")
        if cell.endswith("\n") or any(line.count(separator) >= width - 1 for line in below):
            raise ValueError(f'A quotation mark (") on line {number} is not closed. Correct it.')
