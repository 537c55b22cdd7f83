"""What each column appears to be: a possible label, a feature, or something to leave out."""

import re

import numpy as np

from svmviz_tables.columns import IDS, LABEL_NAMES, Column, folded
from svmviz_tables.ids import FEW_ROWS, Verdict, are_years, is_short_counter, judge

_ID = re.compile(r"(?i:(.*[\W_])?(id|uuid|identifier)|id[\W_].*)|.*[a-z]I[dD]")
_ROW_NAMES = re.compile(r"row[\W_]?names?|unnamed: \d+|\.\.\.1", re.I)
_COUNTER = re.compile(
    r"(.*[\W_])?(no|nr|num|number|code)\.?|#|n[°º]|index|idx|obs|row|serial"
    r"|student|patient|subject|participant|sample|case|customer",
    re.I,
)
_AGE_OR_YEAR = re.compile(r"(.*[\W_])?(age|years?)([\W_].*)?", re.I)
_SPLIT = re.compile(
    r"(is|in)[\W_]?(train(ing)?|test|val(idation)?)|(train(ing)?|test)[\W_]?(set|test|flag)"
    r"|train|split|fold",
    re.I,
)
_SPLIT_PARTS = {"train", "training", "test", "testing", "val", "valid", "validation"}


def assign_roles(columns: list[Column], names: list[str] | None) -> None:
    """Set `left_out`, `in_doubt` and `candidate`. `names` are the file's own, or blank."""
    weak: set[Column] = set()  # They could be the label if nothing better is.
    known = [column.values[~np.isnan(column.values)] for column in columns]
    measured = sum(c.numeric and len(np.unique(v)) > 2 for c, v in zip(columns, known, strict=True))
    sparse = [2 * column.cells.count("") > len(column.cells) for column in columns]
    last = max((j for j in range(len(columns)) if not sparse[j]), default=0)
    leading = next((column for column in columns if column.numeric), None)
    typed = all(_are_round(values) for values in known)
    y_is_a_coordinate = any(folded(column.name) == "x" for column in columns)
    for j, (column, values) in enumerate(zip(columns, known, strict=True)):
        name = names[j] if names else None
        if column.numeric:
            column.left_out = "mostly empty" if sparse[j] else ""
        elif column.classes:
            column.left_out = "dates" if column.declared == "date" else "text"
        else:
            column.left_out = "empty"
        if name == "" and "" in column.cells and column.left_out != "empty":
            column.left_out = "notes with no column name"
            continue
        if np.any(values % 1) or column.declared == "date":
            continue
        if _marks_a_split(column):
            column.left_out = "a split into training and test rows"
            if j == last:
                last -= 1
            continue
        rows = len(values) if column.numeric else sum(column.classes.values())
        kinds = len(np.unique(values)) if column.numeric else len(column.classes)
        unique = kinds > max(2, 0.8 * rows)
        is_id = name is not None and _is_named_as_ids(name, unique, first=j == 0)
        if column.numeric and rows:
            verdict = judge(values, leading=column is leading)
            is_id |= verdict == Verdict.IDS or _names_rows(values, name, j == 0, measured, typed)
            settled = is_id or column.left_out or _AGE_OR_YEAR.fullmatch(column.name)
            column.in_doubt = verdict == Verdict.IN_DOUBT and not settled
            column.candidate = kinds == 2 or (kinds == 1 and len(column.classes) == 2)
            if 2 < kinds <= min(10, rows / 3) and not are_years(values) and not is_id:
                weak.add(column)
            if folded(column.name) == "y" and not y_is_a_coordinate:
                column.candidate |= 2 < kinds <= min(30, rows / 2)
        elif not all(re.match(r"\d+[-/.:]\d+[-/.:]\d", str(c)) for c in column.classes):
            column.candidate = kinds == 2 or 2 < kinds <= min(30, 0.75 * rows)
        if is_id:
            column.left_out = IDS
    for j, column in enumerate(columns):
        if column in weak:
            column.candidate |= j == last or (j == 0 and names is None)
        if folded(column.name) in LABEL_NAMES and (column.numeric or len(column.classes) < 30):
            column.candidate |= 0 < len(column.classes) < len(column.cells) or column.numeric
        if column.declared == "nominal":
            weak.add(column)
            column.candidate |= j == last or folded(column.name) in LABEL_NAMES
            if column.numeric and len(column.classes) > 2:
                column.left_out = "codes for categories"
    if not any(column.candidate for column in columns):
        for column in weak:
            column.candidate = True


def _is_named_as_ids(name: str, unique: bool, *, first: bool) -> bool:
    if _ID.fullmatch(name) or _ROW_NAMES.fullmatch(name):
        return True
    like_a_counter = bool(_COUNTER.fullmatch(name)) if name else first
    return unique and like_a_counter


def _names_rows(
    values: np.ndarray, name: str | None, first: bool, measured: int, typed: bool
) -> bool:
    """Signs of IDs that count only in the first column, or beside other features.

    measured: how many columns hold more than two numbers. typed: all the file's numbers are round.
    """
    rows, kinds = len(values), len(np.unique(values))
    if rows < FEW_ROWS and is_short_counter(values, leading=first):
        # In a small file, x = 1, 2, 3 ... beside one other feature is a feature.
        like_x = rows < 10 or typed or (values.min() <= 1 and np.ptp(values) == rows - 1)
        return measured > 2 or not like_x
    if not first or kinds <= 2:
        return False
    if name == "":  # Row names, which may start again.
        return bool(np.mean(np.diff(values) == 1) > 0.5)
    long = kinds > 0.8 * rows and np.median(values) >= 1e5 and np.mean(values % 10 == 0) < 0.5
    return bool(long and name is None and measured > 2)


def _marks_a_split(column: Column) -> bool:
    if _SPLIT.fullmatch(column.name):
        return len(column.classes) <= 10
    if column.numeric or len(column.classes) < 2:
        return False
    return all(folded(str(name)) in _SPLIT_PARTS for name in column.classes)


def copies(label: Column, columns: list[Column]) -> list[Column]:
    """The columns of numbers that say nothing but the class: they have one value for each."""
    numeric = [column for column in columns if column.numeric and column is not label]
    if _are_typed_coordinates(numeric):
        return []
    place = {name: k for k, name in enumerate(label.classes)}
    classes = np.array([place[label.labels[c]] if c in label.labels else -1 for c in label.cells])
    return [column for column in numeric if _follows(column.values, classes)]


def _follows(values: np.ndarray, classes: np.ndarray) -> bool:
    known = (classes >= 0) & ~np.isnan(values)
    values = values[known]
    _, first, of_row = np.unique(classes[known], return_index=True, return_inverse=True)
    one_for_each = np.array_equal(values, values[first][of_row])
    return one_for_each and len(set(values[first])) > 1 and len(values) >= 2 * len(first)


def _are_typed_coordinates(features: list[Column]) -> bool:
    """A few points of the plane, at round places, may well have each class on one grid line."""
    return len(features) <= 2 and all(
        len(column.values) < FEW_ROWS and _are_round(column.values) for column in features
    )


def _are_round(values: np.ndarray) -> bool:
    return not np.any(values % 0.5 > 0)
