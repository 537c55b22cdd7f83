"""Step one: a file -> a Table of described columns."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

import pandas as pd

from svmviz_tables.codes import Codes, apply_codes
from svmviz_tables.columns import LABEL_NAMES, Column, clean, folded
from svmviz_tables.files import File, read_bytes
from svmviz_tables.formats import read_grid
from svmviz_tables.layout import find_table
from svmviz_tables.numbers import ERROR
from svmviz_tables.refusals import listing
from svmviz_tables.roles import assign_roles, copies


@dataclass(frozen=True, eq=False)
class Table:
    """A parsed file. `index` is each row's line in the file, or worksheet row, from 1."""

    columns: list[Column]
    index: pd.Index
    notes: list[str]
    format: str
    short: list[int]  # The lines that lack a column of numbers.

    def column(self, name: str) -> Column | None:
        return next((column for column in self.columns if column.name == name), None)

    def likeliest(self, candidates: list[Column]) -> list[Column]:
        """The one candidate that is named as a label is, or else all of them."""
        named = [column for column in candidates if folded(column.name) in LABEL_NAMES]
        if not named and not any(folded(column.name) == "x" for column in self.columns):
            signs = [column for column in candidates if set(column.classes) <= {-1, 0, 1}]
            named = [column for column in signs if folded(column.name) == "y"]
        return named if len(named) == 1 else candidates

    def objections(self, label: Column | None) -> dict[Column, str]:
        """For each column but the label, why it is no feature by default, or "" if it is one."""
        alike = copies(label, self.columns) if label else []
        reasons = dict.fromkeys(alike, "a copy of the label")
        reasons |= {column: "possible IDs" for column in self.columns if column.in_doubt}
        others = [column for column in self.columns if column is not label]
        return {column: column.left_out or reasons.get(column, "") for column in others}

    def left_out(self, label: Column | None, features: Collection[str] = ()) -> list[str]:
        """Sentences on the columns that are objected to, and are not among `features`."""
        reasons = {
            column: why
            for column, why in self.objections(label).items()
            # Until a label is chosen, a column of text may still become it.
            if column.name not in features and (label or column.numeric or not column.candidate)
        }
        return [f"Left out as {why}: {names}." for why, names in by_reason(reasons).items()]

    def why_no_label(self) -> str:
        """The cause to give when no column is a candidate for the label."""
        single = [c for c in self.columns if len(c.classes) == 1]
        if not single:
            return "No column looks like a label: none has a few repeated values."
        column = min(reversed(single), key=lambda column: column.numeric)
        return (
            f"No column looks like a label: {column.name!r} has only the class "
            f"{listing(column.classes)}, and a classifier needs two."
        )


def by_reason(reasons: dict[Column, str]) -> dict[str, str]:
    """For each reason, a listing of its columns."""
    kinds = dict.fromkeys(filter(None, reasons.values()))
    return {why: listing(c.name for c in reasons if reasons[c] == why) for why in kinds}


def read_table(
    source: File,
    *,
    header: bool | None = None,
    decimal: str | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    codes: Codes | None = None,
) -> Table:
    """Parse a file once, with the options of `read_data`, and print nothing.

    Each of `table.columns` has a `name`, the flags `numeric` and `candidate` (for the label), and
    `classes`: enough to fill dropdowns, whose choices go to `choose`. A fault in the file's layout
    raises ValueError here; a fault in a cell waits until its column is chosen.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal={decimal!r} is not a decimal mark. Give "." or ",".')
    if header is not None and not isinstance(header, bool):
        raise ValueError(f"header={header!r} is not True or False: is there a row of names?")
    grid = read_grid(read_bytes(source), sheet, encoding)
    top, rows = (grid.names, grid.rows) if grid.format else find_table(grid, header)
    if not rows:
        raise ValueError("The file has no rows of data. Give each point a row below the header.")

    cells = list(zip(*(row for _, row in rows), strict=True))
    given = [clean(cell) for cell in top] if top else [""] * len(cells)
    used = [j for j, name in enumerate(given) if name or cells[j].count("") < len(rows)]
    given, cells = given[used[0] : used[-1] + 1], cells[used[0] : used[-1] + 1]
    types = grid.types or [""] * len(given)
    columns = [Column(*parts) for parts in zip(_unique(given), cells, types, strict=True)]

    _parse_numbers(columns, decimal, grid.separator)
    if codes is not None:
        grid.notes += apply_codes(codes, columns)
    assign_roles(columns, given if top else None)
    index = pd.Index([number for number, _ in rows], name=grid.unit)
    # One row of formulas outside the data is just the totals.
    formulas = len(grid.uncalculated_rows) > 1 or index.isin(grid.uncalculated_rows).any()
    for j, column in enumerate(columns, used[0]):
        if formulas and j in grid.uncalculated:
            column.left_out, column.refusal = "formulas never calculated", grid.uncalculated[j]
    if not top:
        grid.notes.append("No header, so columns are named by position, from 0.")
    errors = {cell for cell in set().union(*cells) if ERROR.fullmatch(str(cell))}
    if errors:
        grid.notes.append(f"Formulas that failed count as missing: {listing(sorted(errors))}.")
    # A row that stops before a column of notes is whole. One that lacks a number may have a hole.
    measured = [j for j, c in enumerate(columns, used[0]) if c.numeric and not c.left_out]
    short = [line for line, count in grid.short.items() if count <= max(measured, default=0)]
    if grid.short:
        lines = listing(grid.short)
        grid.notes.append(f"Too few cells, so the last ones count as empty: line {lines}.")
    return Table(columns, index, grid.notes, grid.format, short)


def _parse_numbers(columns: list[Column], decimal: str | None, separator: str) -> None:
    if decimal:
        for column in columns:
            column.parse({decimal}, strict=True)
        return
    marks = set().union(*(column.parse(set()) for column in columns))
    for column in columns:
        if column.numeric and column.faults:
            # Between commas, a bare 1.234 has a decimal point; a quoted "1,234" stays in doubt.
            bare = separator == "," and not any("," in str(cell) for cell in column.faults)
            column.parse({"."} if bare and not marks else marks)


def _unique(given: list[str]) -> list[str]:
    names: dict[str, None] = {}
    seen: Counter[str] = Counter()
    for j, name in enumerate(given):
        name = base = name or f"column {j}"
        while name in names:
            seen[base] += 1
            name = f"{base} ({seen[base] + 1})"
        names[name] = None
    return list(names)
