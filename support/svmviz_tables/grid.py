"""The rows of cells that every format is read into."""

from dataclasses import dataclass, field

Cell = str | float  # A float is a number that the format stores as one: it needs no parsing.
Row = tuple[int, list[Cell]]  # The line in the file, from 1, and its cells.


@dataclass
class Grid:
    """The rows of a file that hold something, and what its format says about them."""

    rows: list[Row]
    notes: list[str] = field(default_factory=list)
    separator: str = ""
    unit: str = "line"
    prose: set[int] = field(default_factory=set)  # The lines with a space after a comma.
    format: str = ""  # "ARFF" or "LIBSVM", which give the names, and whose rows are all data.
    names: list[str] = field(default_factory=list)
    types: list[str] = field(default_factory=list)
    uncalculated: dict[int, str] = field(default_factory=dict)  # A message, by column.
    uncalculated_rows: set[int] = field(default_factory=set)
    short: dict[int, int] = field(default_factory=dict)  # The lines with too few cells: how many.


def used(cells: list[Cell]) -> int:
    """A row's length without the empty cells at its end."""
    return next((j + 1 for j in reversed(range(len(cells))) if cells[j] != ""), 0)
