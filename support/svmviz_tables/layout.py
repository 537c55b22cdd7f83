"""Which rows are the header, which are data, and which are titles, comments and footers."""

import re
from collections import Counter

from svmviz_tables.columns import LABEL_NAMES, folded
from svmviz_tables.grid import Cell, Grid, Row, used
from svmviz_tables.numbers import UNITS, is_gap, is_number
from svmviz_tables.refusals import Refusal, check_shape, listing

_COMMENT = re.compile(r"(#+|%+|//)\s*")
_TYPES = (
    r"[cdst]|continuous|discrete|nominal|numeric|categorical|real|double|number|integer|string"
    r"|text|time|date|class|meta|ignore|(u?int|float)\d*|str|bool|object|<\w+>"
)
# What stands between a header and its data: units, a rule, or types such as Orange's.
_LEGEND = re.compile(rf"[\[(].*[\])]|[-=:]+|{UNITS}|(?i:{_TYPES})")
_TOTAL = re.compile(r"((grand )?totals?|sum|summe|gesamt|mean|average):?", re.I)


class _Shape:
    """What a typical row of the table looks like."""

    def __init__(self, grid: Grid) -> None:
        rows = grid.rows
        typical = [cells for _, cells in rows if _filled(cells) > 1 and any(map(is_number, cells))]
        if not typical:
            raise ValueError(_why_no_table(grid))
        self.width = Counter(map(len, reversed(typical))).most_common(1)[0][0]
        check_shape(len(rows), self.width)
        typical = [cells for cells in typical if len(cells) == self.width]
        first = typical[0]
        typical = typical[1 :: len(typical) // 200 + 1] or typical
        self.numeric: list[int] = []
        self.texts: Counter[tuple[int, Cell]] = Counter()
        for j, column in enumerate(zip(*typical, strict=True)):
            cells = [cell for cell in column if not is_gap(cell)]
            if 2 * sum(map(is_number, cells)) > len(cells):
                self.numeric.append(j)
            else:
                self.texts.update((j, cell) for cell in cells)
        self.repeated = {text for text, count in self.texts.items() if count > 1}
        self.texts.update((j, c) for j, c in enumerate(first) if c and j not in self.numeric)

    def has_class(self, cells: list[Cell]) -> bool:
        """Whether a row shares a text cell with the rows of data."""
        return any(text in self.texts for text in enumerate(cells))

    def is_legend(self, cells: list[Cell]) -> bool:
        words = self.split(cells)[1] or [cell for cell in cells if cell != ""]
        return 2 * sum(bool(_LEGEND.fullmatch(str(word))) for word in words) >= len(words)

    def split(self, cells: list[Cell]) -> tuple[list[Cell], list[Cell]]:
        """The numbers and the words that a row has where numbers belong."""
        found = [cells[j] for j in self.numeric if j < len(cells) and not is_gap(cells[j])]
        return [c for c in found if is_number(c)], [c for c in found if not is_number(c)]

    def is_comment(self, cells: list[Cell]) -> bool:
        mark = _COMMENT.match(str(cells[0]))
        if not mark or is_gap(cells[0]):
            return False
        # "#12" may be an ID, and "#red" a class.
        return mark[0].endswith(" ") or 0 in self.numeric or not self.split(cells)[0]

    def is_data(self, cells: list[Cell]) -> bool:
        """A row with mistyped numbers is data too: it must raise an error, not vanish."""
        if self.is_comment(cells) or _filled(cells) < 2:
            return False
        numbers, words = self.split(cells)
        if not words:
            return bool(numbers) or len(cells) == self.width
        if numbers:
            return used(cells) == self.width or 2 * _filled(cells) > self.width + 1
        typos = all(re.match(r"\W*\d", str(word)) for word in words)
        if typos:
            return not self.repeated.isdisjoint(enumerate(cells))
        return len(words) > 1 and len(set(words)) == 1 and self.has_class(cells)

    def start(self, rows: list[Row]) -> int:
        first = next((i for i, (_, cells) in enumerate(rows) if self.is_data(cells)), 0)
        # Lines such as "Samples;150" or "Survey 2024 results" may come before the header.
        for i, (_, cells) in enumerate(rows[first : first + 50], first):
            if not self.repeated.isdisjoint(enumerate(cells)):
                break
            if not self.is_comment(cells) and _filled(cells) >= max(3, self.width - 1):
                if not self.is_data(cells):
                    return i + 1
                if not self.split(cells)[1]:
                    break
        return first


def _why_no_table(grid: Grid) -> str:
    rows = [cells for _, cells in grid.rows]
    packed = sum(bool(re.search(r"\S\s*[,;|\s]\s*\S", str(cells[-1]))) for cells in rows)
    single = all(_filled(cells) == 1 for cells in rows)
    if len(rows) < 2:
        return "Found no table: there are no rows of data. Give each point a row."
    if single and 2 * packed <= len(rows):
        return (
            "Found no table, only one column. Put the label and each feature in columns of their "
            "own. If the separator is unusual, name it in a first line such as sep=:"
        )
    if single and not grid.separator:
        return "Each row is in one cell. Split the cells with Data ▸ Text to Columns, and save."
    return (
        "Every column holds text, and a classifier needs numbers. Add a column of numbers: for "
        "instance, one for each category, with 1 in its rows and 0 in the others."
    )


def find_table(grid: Grid, header: bool | None) -> tuple[list[Cell] | None, list[Row]]:
    """The header's cells, if any, and the rows of data, all of one width. Adds to grid.notes."""
    shape = _Shape(grid)
    start = shape.start(grid.rows)
    above, body = grid.rows[:start], grid.rows[start:]
    number, last = above[-1] if above and not shape.is_comment(above[-1][1]) else (0, [])
    top = None
    if header is False:
        if _filled(last) == shape.width:
            body.insert(0, above.pop())
    else:
        top = _header(above, shape, grid)
        if not top and body and (header or _heads(body, shape, grid.unit)):
            top = body.pop(0)
        if not top and _filled(last) > 1 and grid.separator != " ":
            raise _misfit(number, used(last), shape.width)

    # A row of words below the header is data, and so an error, as it would be further down.
    words = [row for row in above if top and row[0] > top[0] and not shape.is_legend(row[1])]
    words = [row for row in words if shape.has_class(row[1]) or _filled(row[1]) >= shape.width]
    body[:0] = words
    skipped = [row for row in above if row is not top and row not in words[:100]]
    skipped += _pop_footer(body, shape)
    data = []
    for row in body:
        if shape.is_comment(row[1]) or (top and row[1] == top[1]):
            skipped.append(row)
        else:
            data.append(row)
    if skipped:
        lines = listing(sorted(number for number, _ in skipped))
        grid.notes.append(f"Skipped as titles, units, comments or totals: {grid.unit} {lines}.")
    return _square(top, data, shape.width, grid)


def _pop_footer(body: list[Row], shape: _Shape) -> list[Row]:
    """Take the notes and the totals off the end of the rows."""
    footer = []
    while body and not shape.is_data(body[-1][1]):
        last = body[-1][1]
        if _filled(last) > 1 and (shape.split(last)[0] or shape.has_class(last)):
            break
        footer.append(body.pop())
    firsts = [str(next(cell for cell in cells if cell != "")) for _, cells in body]
    while body and _TOTAL.fullmatch(firsts[-1]) and firsts.count(firsts[-1]) == 1:
        footer.append(body.pop())
        firsts.pop()
    return footer


def _misfit(number: int, names: int, width: int) -> ValueError:
    cause = (
        f"Line {number} has {names} names, but the rows have {width} cells. Give each column one "
        "name, and quote names and numbers that hold the separator."
    )
    return Refusal(cause, "header", "If that line is a title, give header=False.")


def _filled(cells: list[Cell]) -> int:
    return len(cells) - cells.count("")


def _header(above: list[Row], shape: _Shape, grid: Grid) -> Row | None:
    """The row above the data that has the most different names: titles and units have fewer."""
    best = rival = None
    most = 0.0
    width = shape.width
    separator = grid.separator
    for row in above[-100:]:
        cells = row[1]
        mark = _COMMENT.match(str(cells[0]))
        if mark and (cells[0] != "#" or separator == " "):
            # numpy.savetxt writes its header as the last comment.
            rest = str(cells[0])[mark.end() :]
            names = [rest, *cells[1:]] if rest else cells[1:]
            if row is above[-1] and best is None and len(names) == width:
                cells[:] = names
                return row
        elif _filled(cells) > 1 and (len(cells) >= width - 1 or not separator):
            if separator == " " and len(cells) > width and row is not above[-1]:
                continue
            # In a workbook, a note may stand beside the names.
            misfit = abs(used(cells) - width) if separator else max(0, width - used(cells))
            score = min(len(set(cells) - {""}), width) - misfit / 2
            if best and score <= most and (shape.is_legend(cells) or shape.has_class(cells)):
                continue
            if score >= most:
                rival = best if best and score == most and cells != best[1] else None
                best, most = row, score
    if best and rival and _touch(rival[0], best[0], grid):
        both = " and ".join(f"{grid.unit} {n} ({listing(cells, 3)})" for n, cells in (rival, best))
        raise ValueError(
            f"Both {both} could be the column names. Delete the one that is not, or correct it "
            "if it is data."
        )
    return best


def _touch(upper: int, lower: int, grid: Grid) -> bool:
    """Whether two lines are neighbours, and the upper one is not written as a sentence."""
    sentence = grid.separator == " " or (upper in grid.prose and lower not in grid.prose)
    return lower == upper + 1 and not sentence


def _heads(body: list[Row], shape: _Shape, unit: str) -> bool:
    """Whether a first row that holds numbers is a header, like `2019,2020,class` or `0,1,2`."""
    number, cells = body[0]
    words = shape.split(cells)[1]
    # The columns with few values, by whether this row's cell is one of them.
    known: list[int] = []
    new: list[int] = []
    for j, cell in enumerate(cells):
        below = [row[j] for _, row in body[1:] if j < len(row) and row[j] != ""]
        values = set(below)
        if is_gap(cell) or not 2 <= len(values) <= min(20, len(below) / 2):
            continue
        if folded(cell) in map(folded, values):
            known.append(j)
        else:
            new.append(j)
    names = [folded(cell) for cell in cells if cell != ""]
    counts = len(names) > 2 and names == [str(j) for j in range(len(names))]
    named = [j for j in new if not is_number(cells[j])]
    if counts and (new or cells[0] == "" or len(names) > 4):
        return True
    if any(folded(cells[j]) in LABEL_NAMES for j in named) or (words and named and not known):
        return True
    if not counts and ((known and not named) or not (words or named)):
        return False
    if not words and any(j not in shape.numeric for j in known):
        return False
    cause = f"{unit.title()} {number} ({listing(cells)}) could be column names or data."
    raise Refusal(cause, "header", "Give header=True for names, or header=False for data.")


def _square(
    top: Row | None, data: list[Row], width: int, grid: Grid
) -> tuple[list[Cell] | None, list[Row]]:
    names = top[1][: used(top[1])] if top else None
    spaces = grid.separator in (" ", "  ")
    full = any(used(cells) == width for _, cells in data)
    if top and names and grid.separator and len(top[1]) == width - 1 and full:
        # R writes no name above its row names. But 1,5 between commas may be one number.
        firsts = [str(cells[0]) for _, cells in data]
        counted = firsts == [str(i + 1) for i in range(len(data))]
        whole = all(map(str.isdigit, firsts)) and grid.separator != ","
        like_row_names = counted or whole or not any(map(is_number, firsts))
        if len(set(firsts)) < len(data) or not like_row_names:
            raise _misfit(top[0], width - 1, width)
        names = ["", *names]
    if top and names and spaces and len(names) > width:
        raise _misfit(top[0], len(names), width)
    usual = width
    width = max(width, len(names or []))
    if not grid.separator:
        width = max([width, *(len(cells) for _, cells in data)])
    check_shape(len(data), width)
    for number, cells in data:
        if used(cells) > width or (spaces and len(cells) < width):
            raise ValueError(
                f"Line {number} has {len(cells)} cells, but the table has {width} columns. "
                "Correct or delete it: quote a cell that holds the separator, and write NA for "
                "a missing value."
            )
        if len(cells) < usual and grid.separator:
            grid.short[number] = len(cells)
        _resize(cells, width)
    if names:
        _resize(names, width)
    return names, data


def _resize(cells: list[Cell], width: int) -> None:
    cells[width:] = [""] * (width - len(cells))
