"""One column's cells as numbers and as classes."""

import math
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from svmviz_tables.grid import Cell
from svmviz_tables.numbers import is_gap, is_missing, proven_marks, read_number

Label = str | int | float
LABEL_NAMES = {"label", "labels", "class", "target", "class label", "class_label", "outcome"}

IDS = "IDs or row numbers"

_SKIP = ("skip_bad_rows", "Or choose other features=, or give skip_bad_rows=True.")
_WHICH_MARK = 'Give decimal="." for the first, or decimal="," for the second.'
_OTHER_MARK = "Correct it, or give another decimal=."


def clean(cell: Cell) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return unicodedata.normalize("NFC", " ".join(cell.split()))


def folded(cell: Cell) -> str:
    """What two spellings of one name or label have in common."""
    return clean(cell).casefold()


@dataclass(eq=False)
class Column:
    """A column of a Table.

    name: cleaned, and unique in the table; "column 3" if the file gives none.
    declared: its type in ARFF: "numeric", "nominal", "string" or "date".
    numeric: most of its cells are numbers, so it can be a feature.
    left_out: what it holds, if that makes it no feature by default.
    in_doubt: its numbers could be IDs or measurements, so the user must say.
    candidate: it could well be the label.
    refusal: why none of its cells can be used, if none can.
    real: the numbers that the user has said are no codes for a missing value.
    classes: its cleaned values, sorted, each with its number of rows.
    """

    name: str
    cells: Sequence[Cell] = field(repr=False)
    declared: str = ""
    numeric: bool = False
    left_out: str = ""
    in_doubt: bool = False
    candidate: bool = False
    refusal: str = ""
    unit: str = ""
    real: set[float] = field(default_factory=set, repr=False)
    values: np.ndarray = field(init=False, repr=False)  # NaN at a gap and at a fault.
    # Each bad cell's cause, option and advice. They are raised only if the column is chosen.
    faults: dict[Cell, tuple[str, str, str]] = field(default_factory=dict, repr=False)
    notes: list[str] = field(default_factory=list, repr=False)

    def parse(self, marks: set[str], strict: bool = False) -> set[str]:
        """Fill in `values`, and return the decimal marks that this column proves.

        A number such as 1,234 goes by the column's own mark, or else by the file's `marks`.
        """
        readings = {
            cell: read_number(cell) for cell in dict.fromkeys(self.cells) if not is_gap(cell)
        }
        found = [readings[cell] is not None for cell in self.cells if cell in readings]
        self.numeric = 2 * sum(found) > len(found) and self.declared in ("", "numeric")
        if self.declared == "nominal":
            self.numeric = all(found) and 0 < len(found) == len(self.cells) - self.cells.count("?")
        if not self.numeric:
            self.values = np.full(len(self.cells), np.nan)
            return set()
        own = proven_marks(readings.values())
        if own and not strict:
            marks = own
        units = Counter(r.unit for r in readings.values() if r)
        if not set(units).isdisjoint("$€£¥₹"):
            units.pop("", None)  # People often write the currency only once.
        self.unit = max(sorted(units), key=units.__getitem__)
        self.faults, self.notes = {}, []
        value: dict[Cell, float] = {}
        for cell, reading in readings.items():
            if not reading:
                self.faults[cell] = ("is not a number. Correct or empty it.", *_SKIP)
                continue
            ways = {".": reading.point, ",": reading.comma}
            fits = {mark: v for mark, v in ways.items() if v is not None}
            doubt = len(set(fits.values())) > 1
            if strict or (doubt and len(marks) == 1):
                fits = {mark: v for mark, v in fits.items() if mark in marks}
            if not fits:
                self.faults[cell] = ("does not fit the decimal mark.", "decimal", _OTHER_MARK)
            elif doubt and len(fits) > 1:
                cause = f"could be {clean(fits['.'])} or {clean(fits[','])}."
                self.faults[cell] = (cause, "decimal", _WHICH_MARK)
            elif reading.unit != self.unit and reading.unit in units:
                self.faults[cell] = ("differs in unit from other cells. Use one unit.", *_SKIP)
            else:
                mark, value[cell] = fits.popitem()
                inferred = mark not in str(cell) or (mark == "," and not own and not strict)
                if doubt and inferred and not self.notes:
                    self.notes.append(f"In {self.name!r}, read {cell} as {clean(value[cell])}.")
        if self.unit:
            self.notes.append(f"In {self.name!r}, read the numbers without their {self.unit}.")
        self.values = np.array([value.get(cell, np.nan) for cell in self.cells])
        return own

    @cached_property
    def labels(self) -> dict[Cell, Label]:
        """The class of each cell that is not missing: a number, or its commonest spelling."""
        if self.declared in ("nominal", "string") and not self.numeric:
            return {cell: str(cell) for cell in set(self.cells) - {"?", ""}}
        counts = Counter(cell for cell in self.cells if not is_missing(cell))
        if self.numeric and not self.faults and not self.unit:
            pairs = zip(self.cells, self.values.tolist(), strict=True)
            numbers = {cell: value for cell, value in pairs if not math.isnan(value)}
            # "-" beside one number is a class; beside several it is a gap.
            if len(set(numbers.values())) > 1 or len(numbers) == len(counts):
                whole = all(v.is_integer() and abs(v) < 2**53 for v in numbers.values())
                return {cell: int(v) if whole else v for cell, v in numbers.items()}
        spelling: dict[str, str] = {}
        for cell, _ in counts.most_common():
            spelling.setdefault(folded(cell), clean(cell))
        return {cell: spelling[folded(cell)] for cell in counts}

    @cached_property
    def classes(self) -> dict[Label, int]:
        counts = Counter(self.labels[cell] for cell in self.cells if cell in self.labels)
        return dict(sorted(counts.items()))


def named(name: str, columns: list[Column]) -> list[Column]:
    """The column of just this name, or else those that spell it in another way."""
    exact = [column for column in columns if column.name == name]
    return exact or [column for column in columns if folded(column.name) == folded(name)]
