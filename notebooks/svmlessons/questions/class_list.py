"""The names of a class: from a number, a list, or a file."""

import csv
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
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


@dataclass(frozen=True)
class Headings:
    """Row `top` of a table."""

    table: _Table
    top: int

    @property
    def line(self) -> int:
        return self.table.rows[self.top][0]

    @property
    def cells(self) -> list[str]:
        return self.table.rows[self.top][1]

    def rows(self, columns: list[str]) -> list[Row]:
        """All the other rows, with names that are made of these columns."""
        check_size(len(self.table.rows), least=0, most=_MOST_ROWS)
        return _rows(self.table, self.top, columns)


class ClassFile:
    """A class list as text or a workbook, before it is known which row holds its headings."""

    def __init__(self, path: Path, encoding: str | None) -> None:
        try:
            self._contents = read_contents(path, encoding)
        except Refusal as refusal:
            if refusal.option != "sheet":
                raise
            raise ValueError(f"{refusal.cause} Save the class's sheet alone, as CSV.") from None
        for note in self._contents.notes:
            print(note)
        if not (self._contents.rows or any(map(str.strip, self._contents.lines))):
            raise ValueError(f"{path.name} is empty. Save the class list again.")
        self.name = path.name
        self.is_plain_text = bool(self._contents.lines) and path.suffix.lower() == ".txt"

    def lines(self) -> list[Row]:
        """The rows of a text file that has one student on each line."""
        check_size(sum(map(bool, self._contents.lines)), least=0, most=_MOST_ROWS)
        return class_rows.of_lines([*map(one_line, self._contents.lines)])

    def headings(self, accepts: Callable[[list[str]], bool]) -> Headings | None:
        """The highest such row, because "Student, Test" further down may pass for one too."""
        # Under a lone heading, the comma of "Smith, Anna" is part of the name.
        found = [
            top
            for top in self._tops
            if (len(top.cells) > 1 or top.table.separator in ("", _NO_SEPARATOR))
            and accepts(top.cells)
        ]
        return min(found, key=lambda top: top.line, default=None)

    def likely_headings(self) -> list[str]:
        tops = [top.cells for top in self._tops]
        likely = [row for row in tops if any(map(class_rows.is_heading, row))] or tops
        return max(likely, key=len, default=[])

    @cached_property
    def _tops(self) -> list[Headings]:
        """The first rows, in each way to read the file."""
        if lines := self._contents.lines:
            tables = [_delimited(lines, separator) for separator in f",;\t{_NO_SEPARATOR}"]
        else:
            tables = [_Table(self._contents.rows)]
        return [
            Headings(table, top)
            for table in tables
            for top in range(min(len(table.rows), _MOST_TITLE_ROWS))
        ]


def names_of(
    students: Students,
    columns: str | Sequence[str],
    encoding: str | None,
    keep: Collection[int] = (),
    skip: Collection[int] = (),
) -> list[str]:
    """One name for each student. Given only their number, the names are empty."""
    if isinstance(students, Integral):
        check_size(int(students))
        return [""] * int(students)
    if isinstance(students, str | PathLike):
        rows, unit = _read(ClassFile(Path(students), encoding), as_list(columns)), "Line"
    elif isinstance(students, Iterable) and not isinstance(students, pd.DataFrame):
        rows, unit = _listed(students), "Name"
    else:
        raise ValueError("Give the number of students, a list of their names, or a file's path.")
    chosen = chosen_rows(rows, unit, keep, skip)
    _require_distinct(chosen, unit)
    return [row.name for row in chosen]


def as_list(columns: str | Sequence[str]) -> list[str]:
    return [columns] if isinstance(columns, str) else list(columns)


def check_size(size: int, least: int = 1, most: int = MOST_STUDENTS) -> None:
    if not least <= size <= most:
        raise ValueError(f"A class has from 1 to {MOST_STUDENTS:,} students.")


def _listed(students: Iterable[object]) -> list[Row]:
    names = ["" if pd.isna(name) is True else one_line(name) for name in students]
    return [
        Row(k, [name], name, not class_rows.is_no_name(name)) for k, name in enumerate(names, 1)
    ]


def chosen_rows(
    rows: list[Row], unit: str, keep: Collection[int], skip: Collection[int], known_by: str = "name"
) -> list[Row]:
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
            rest = f" ({row.text[:60]})" if row.text else ""
            faults.append(
                f"{unit} {number}{rest} has no {known_by}. Fill it in, or give skip=[{number}]."
            )
        elif row.doubt and number not in keep:
            faults.append(
                f"{unit} {number} ({row.text[:60]}) may not be one student: {row.doubt}. "
                f"Give skip=[{number}] to leave it out, or keep=[{number}] to give it a sheet."
            )
        else:
            chosen.append(row)
    if faults:
        raise ValueError("\n".join(faults[:20]))
    check_size(len(chosen))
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


def _read(file: ClassFile, columns: list[str]) -> list[Row]:
    if file.is_plain_text and not columns:
        return file.lines()
    found = file.headings(lambda cells: bool(columns) and has_columns(cells, columns))
    if found:
        return found.rows(columns)
    lacking = f"No row of headings has {listing(columns)}. " if columns else ""
    raise ValueError(
        f'{lacking}Say which columns of {file.name} hold the name, such as columns=["Surname", '
        f'"Given name"]. It has: {listing(file.likely_headings(), 20)}. A list with no headings '
        "can be a .txt file, with one name on each line."
    )


def has_columns(cells: list[str], columns: list[str]) -> bool:
    return {*map(folded, columns)} <= {*map(folded, cells)}


def _delimited(lines: list[str], separator: str) -> _Table:
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    rows: list[tuple[int, list[str]]] = []
    start = 1
    try:
        for row in reader:
            if len(rows) > _MOST_ROWS:
                break
            if "".join(row).strip():
                rows.append((start, row))
            start = reader.line_num + 1
    except csv.Error:
        raise ValueError(
            f'A cell on line {start} is far too long. Close any quotation mark (") that is open.'
        ) from None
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
