"""Lines of delimited text -> rows of cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from svmviz_tables.grid import Grid, Row
from svmviz_tables.numbers import is_number
from svmviz_tables.refusals import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, check_limit

# In order of preference. Two spaces stand for a gap of two or more, within which names and
# labels may hold single spaces.
_SEPARATORS = ("\t", ";", "|", ",", "  ", " ")
_GAP = re.compile(r"[ \t]{2,}|\t")
# A no-break space, unless it groups thousands.
_PADDING = re.compile(r"\xa0(?!(?<=\d\xa0)\d{3}(?!\d))")
# Text such as "class 1", which is no reason to split at every space.
_WHOLE = {
    "\t": re.compile(r"(?=.*[^\W\d])[^,;|]*|\S+ \d+:[\d:]+"),
    "  ": re.compile(r"[^\W\d][^\d,;|]* \d{1,2}"),
}
_SINGLE_QUOTED = r"'((?:[^']|'')*+)'"
_SINGLE_QUOTED_CELL = re.compile(
    rf"(?:^|[,;|\t] *){_SINGLE_QUOTED} *(?:$|[,;|\t])|^'[^']*' | '[^']*'$"
)


def read_delimited(lines: list[str]) -> Grid:
    # A spreadsheet that took each line for one cell saves it in quotation marks.
    if all(re.fullmatch(r'"[^"]*+(?:""[^"]*+)*+"|', line) for line in lines):
        lines = [line[1:-1].replace('""', '"') for line in lines]
    quote = _quotation_mark(lines)
    if stated := re.fullmatch(r'"?sep=(.)"?[,;\s]*', lines[0], re.I):
        separator = stated[1]
        lines[0] = ""
    else:
        sample = _sample(lines)
        separator = max(_SEPARATORS, key=lambda candidate: _fit(sample, candidate, quote))
    # The cells are counted before they are tidied, which takes longer than splitting them.
    split = []
    count = 0
    for number, cells in _split(lines, separator, quote):
        split.append((number, cells))
        count += len(cells)
        check_limit(count, MAX_CELLS, "cells")
        check_limit(len(split), MAX_ROWS, "rows")
    rows: list[Row] = [(number, [*map(_unquoted, cells)]) for number, cells in split]
    prose = {number for number, line in enumerate(lines[:200], 1) if ", " in line}
    return Grid(rows, separator=separator, prose=prose)


def _sample(lines: list[str]) -> list[str]:
    """Enough of the first lines to find the separator in, without comments."""
    sample = []
    size = 0
    for line in lines:
        if any(map(str.isalnum, line[:1000])) and not line.startswith(("# ", "%")):
            sample.append(line[:300_000])
            size += len(line) + 100
            if size > 50_000 and len(sample) > 2:
                break
    return sample


def _quotation_mark(lines: list[str]) -> str:
    """The single one if it encloses cells, and is never an apostrophe, as in '90s or O'Neil."""
    sample = [line for line in lines[:200] if not line.startswith("# ")]
    paired = all(line.count("'") % 2 == 0 and '"' not in line for line in sample)
    return "'" if paired and any(map(_SINGLE_QUOTED_CELL.search, sample)) else '"'


def _unquoted(cell: str) -> str:
    """A file may use both kinds of quotation mark, and csv removes only one."""
    cell = cell.strip()
    quoted = cell.startswith("'") and re.fullmatch(r"'(.*)'", cell)
    return quoted[1].replace("''", "'").strip() if quoted else cell


def _fit(sample: list[str], separator: str, quote: str) -> tuple[int, int]:
    """How many digits the separator leaves in unbroken numbers, over rows of one width.

    Equal widths alone cannot tell: `1,5;2,5;a` has three cells by comma and by semicolon.
    Between the two kinds of spacing, a tie goes to the one that the header fits.
    """
    digits: Counter[int] = Counter()
    widths: Counter[int] = Counter()
    spaces = not separator.strip(" ")
    with suppress(ValueError):
        for _, row in _split(sample, separator, quote):
            cells = [*map(_unquoted, row)]
            widths[len(cells)] += 1
            if len(cells) - cells.count("") < 2:
                continue
            for cell in cells:
                if is_number(cell) or (separator in _WHOLE and _WHOLE[separator].fullmatch(cell)):
                    digits[len(cells)] += sum(map(str.isdigit, cell))
                elif spaces and re.search(r"\d[,;|]|[,;|]\d", cell):
                    digits[len(cells)] -= len(cell)
    width, most = max(digits.items(), key=lambda item: item[1], default=(0, 0))
    tie_break = 2 * widths[width] + widths[width - 1] if spaces else 2 * len(sample)
    return most, tie_break


def _split(lines: list[str], separator: str, quote: str) -> Iterator[tuple[int, list[str]]]:
    spaces = not separator.strip(" ")
    delimiter = "\t" if separator == "  " else separator

    def prepared() -> Iterator[str]:
        for line in lines:
            if spaces:
                line = _GAP.sub(delimiter, _PADDING.sub(" ", line).strip())
            check_limit(line.count(delimiter), 10 * MAX_COLUMNS, "separators in a line")
            # A quotation mark in a comment must not open a cell.
            yield (line.replace(quote, "") if line.startswith("# ") else line) + "\n"

    reader = csv.reader(
        prepared(), delimiter=delimiter, quotechar=quote, skipinitialspace=not spaces
    )
    start = 1
    try:
        for cells in reader:
            if reader.line_num > start and _holds_rows(cells, delimiter):
                raise csv.Error
            if any(map(_unquoted, cells)):
                yield start, cells
            start = reader.line_num + 1
    except csv.Error:
        raise ValueError(
            f"Line {start} has a quotation mark ({quote}) that is not closed, or a very long cell. "
            "Correct that line."
        ) from None


def _holds_rows(cells: list[str], delimiter: str) -> bool:
    """A cell may hold line breaks, but not whole rows of the table."""
    for cell in cells:
        for line in cell.split("\n")[1:]:
            parts = line.split(delimiter)
            if len(parts) >= max(len(cells), 2) and any(map(is_number, parts)):
                return True
    return False
