"""Which format a file is in."""

import re
from typing import NamedTuple

from svmviz_tables.arff import read_arff
from svmviz_tables.columns import clean
from svmviz_tables.delimited import read_delimited
from svmviz_tables.files import NOT_A_TABLE, NUMPY, File, read_bytes, read_lines
from svmviz_tables.grid import Grid
from svmviz_tables.libsvm import is_libsvm, read_libsvm
from svmviz_tables.refusals import Refusal

_XLSX = b"PK\x03\x04"
_XLS = b"\xd0\xcf\x11\xe0"
_WITH_PANDAS = "Load it with pandas, and save it with to_csv."
# How other formats begin.
_OTHERS = {
    _XLS: "This is an old or password-protected workbook. Save it as xlsx or CSV.",
    rb"MATLAB \d": "This is a MATLAB file. Save it as CSV, or load it with scipy.io.loadmat.",
    rb"\x93NUMPY": NUMPY,
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc|Rar!": "This file is compressed. Unpack it first.",
    rb"PAR1\x15|ARROW1\0|\x89HDF": f"This is a Parquet, Feather or HDF5 file. {_WITH_PANDAS}",
    rb"\$FL[23]@|<stata_dta>": f"This is an SPSS or Stata file. {_WITH_PANDAS}",
    rb'(\xef\xbb\xbf)?\s*(\[\s*[\[{]|\{\s*")': f"This is JSON, not delimited text. {_WITH_PANDAS}",
    rb"(?i)(\xef\xbb\xbf)?\s*(%PDF|<!doctype|<html|<\?xml|\{\\rtf)": NOT_A_TABLE,
}


def read_grid(data: bytes, sheet: str | int | None, encoding: str | None) -> Grid:
    """The format goes by the content: an upload has no extension, and many others are wrong."""
    if data.startswith(_XLSX):
        from svmviz_tables.workbook import read_workbook  # openpyxl is slow to import.

        return read_workbook(data, sheet)
    for start, message in _OTHERS.items():
        if re.match(start, data):
            raise ValueError(message)
    if sheet is not None:
        raise Refusal("This file is not an xlsx workbook.", "sheet", "Leave out sheet=.")
    lines, notes = read_lines(data, encoding)
    head = [line[:200].split("#")[0].split() for line in lines[:2000]]
    head = [words for words in head if words[1:] and not words[0].startswith("%")]
    if any(words[0].lower() == "@attribute" for words in head):
        grid = read_arff(lines)
    elif sum(map(is_libsvm, head)) > len(head) / 2:
        grid = read_libsvm(lines)
    else:
        grid = read_delimited(lines)
    grid.notes += notes
    return grid


class Contents(NamedTuple):
    """A text file has `lines`, and a workbook has `rows`: each one's number, and its cells."""

    lines: list[str]
    rows: list[tuple[int, list[str]]]
    notes: list[str]  # Which encoding was guessed, or which worksheet was read.


def read_contents(source: File, encoding: str | None = None) -> Contents:
    """A file as text, with no search for a separator, a header or numbers."""
    data = read_bytes(source)
    if not data.startswith((_XLSX, _XLS)):
        lines, notes = read_lines(data, encoding)
        return Contents(lines, [], notes)
    grid = read_grid(data, None, None)
    rows = [(number, [*map(clean, cells)]) for number, cells in grid.rows]
    return Contents([], rows, [note for note in grid.notes if note.startswith("Read sheet")])
