"""Numbers as people write them: 1,234.5 and 1.234,5 and 1 234,5 and 12 % and −3."""

import math
import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from svmviz_tables.grid import Cell

UNITS = r"[$€£¥₹%]|[kcmµμn]?m|[kmµμ]?g|m?[lL]|m?s|min|h|lbs?|ft|°[CF]?|k?Hz|EUR|USD|GBP"

_MISSING = {"", "?", "na", "n/a", "n.a.", "nan", "null", "<na>", "#n/a", "#na", "#nv", "\\n"}
# These are gaps among numbers, but "-" and "none" are good names for a class.
_GAPS = {"-", "--", "–", "—", ".", "none", "missing"}
# A spreadsheet's error, in any language: #VALUE!, #WERT!, #¡DIV/0!, #NOM?, #N/D or Err:502.
ERROR = re.compile(r"#[¡¿]?[^\W\d][\w/.]*[!?]|#\w/\w|Err:\d{3}")

# The common case, for speed: no unit, no grouping, and no doubt about the mark.
_PLAIN = re.compile(r"[+-]?\d+(?:([.,])(?:\d{1,2}|\d{4,}))?")
# '-1', b'-1', ="-1" and (+1), which as text would sort the wrong way round.
_WRAPPED = re.compile(r"""[b=]?['"‘“](.+?)['"’”]?|[\[(]([+−-]\d+)[\])]""")
_UNIT = re.compile(rf"^([+-]?)([$€£¥₹]) ?|(?<=\d) ?({UNITS})$")
_STYLES = {
    mark: re.compile(
        rf"[+-]?(?=[{mark}]?\d)(\d*"
        rf"|[1-9]\d{{0,2}}([{group} '’])\d{{3}}(\2\d{{3}})*"  # 1,234,567
        rf"|[1-9]\d?({group}\d\d)+{group}\d{{3}}"  # 12,34,567
        rf")([{mark}]\d*)?([eE][+-]?\d+)?"
    )
    for mark, group in ((".", ","), (",", r"\."))
}


class Reading(NamedTuple):
    """A cell's value if the decimal mark is a point, and if it is a comma; None if it cannot be."""

    point: float | None
    comma: float | None
    unit: str = ""


def is_missing(cell: Cell) -> bool:
    """Whether a cell is missing even as a label. "Na" is sodium."""
    return is_gap(cell) and cell != "Na" and str(cell).casefold().strip("'") not in _GAPS


def is_gap(cell: Cell) -> bool:
    if isinstance(cell, float):
        return False
    word = cell.casefold().strip("'")
    return word in _MISSING or word in _GAPS or bool(ERROR.fullmatch(cell))


def is_number(cell: Cell) -> bool:
    return read_number(cell) is not None


def read_number(cell: Cell) -> Reading | None:
    if isinstance(cell, float):
        return Reading(cell, cell) if math.isfinite(cell) else None
    if len(cell) > 100:
        return None
    if plain := _PLAIN.fullmatch(cell):
        value = float(cell.replace(",", "."))
        return Reading(None if plain[1] == "," else value, None if plain[1] == "." else value)
    if wrapped := _WRAPPED.fullmatch(cell):
        cell = wrapped[1] or wrapped[2]
    if not cell.isascii():
        # Wide digits and no-break spaces become plain ones; 10² must not become 102.
        cell = "".join(c if c.isalnum() else unicodedata.normalize("NFKC", c) for c in cell)
        cell = re.sub("[−–]", "-", cell)
    unit = ""
    if match := _UNIT.search(cell):
        unit = match[2] or match[3]
        cell = (match[1] or "") + _UNIT.sub("", cell, count=1)
    if match := re.fullmatch(r"\(([\d.,]+)\)|([\d.,]+)-", cell):  # As accountants write it.
        cell = "-" + (match[1] or match[2])
    point, comma = _value(cell, "."), _value(cell, ",")
    return None if point is None and comma is None else Reading(point, comma, unit)


def _value(cell: str, mark: str) -> float | None:
    if not _STYLES[mark].fullmatch(cell):
        return None
    value = float(re.sub(rf"[^\deE+\-{mark}]", "", cell).replace(",", "."))
    return value if math.isfinite(value) else None


def proven_marks(readings: Iterable[Reading | None]) -> set[str]:
    """The decimal marks shown by numbers that can be read in only one way."""
    return {"." if r.comma is None else "," for r in readings if r and None in (r.point, r.comma)}
