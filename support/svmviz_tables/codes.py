"""Numbers such as -999, which may stand for a missing value, and the user's word on them."""

from collections.abc import Mapping
from itertools import product
from numbers import Real

import numpy as np
import pandas as pd

from svmviz_tables.columns import Column, clean, named
from svmviz_tables.refusals import Code, Refusal, listing

Codes = Mapping[Code, str]  # Each is "missing" or "real".


def _spellings(digits: str, lengths: range) -> list[float]:
    """For the digit 9 and the length 3: 999, 999.9, 999.99, ..."""
    ways = product(digits, lengths, range(5))
    return [float(f"{digit * length}.{digit * decimals}") for digit, length, decimals in ways]


# Sizes that are seldom a column's extreme by chance, and sizes that can well be.
_STRONG = [
    *_spellings("789", range(3, 13)),
    *(10**length - less for length, less in product(range(3, 10), (2, 3))),
    *(999.25, 32767, 32768, 65535, 2**31 - 1, 2**31),
]
_WEAK = [*_spellings("789", range(2, 3)), *_spellings("123456", range(3, 10)), 97, 98, 9.99, 9.999]
_CLEARLY_POSITIVE = 5  # Below this, a real -1 or -9 would be no surprise.


def suspects(values: np.ndarray) -> list[float]:
    """The numbers of a column that look like codes, and lie apart from its other numbers."""
    values = values[~np.isnan(values)]
    distinct, counts = np.unique(values, return_counts=True)
    strong = np.isin(abs(distinct), _STRONG) | np.isin(distinct, [-99, -99.9, -99.99])
    familiar = strong | np.isin(abs(distinct), _WEAK) | np.isin(distinct, [-9, -9.9])
    if np.all((distinct == -1) | (distinct >= _CLEARLY_POSITIVE)):
        familiar |= distinct == -1
    rest = values[~np.isin(values, distinct[familiar])]
    if not len(rest):
        return []
    found = {
        float(distinct[i])
        for i in np.flatnonzero(familiar)
        if _lies_apart(distinct[i], counts[i], bool(strong[i]), rest)
    }
    return sorted(found | _unfamiliar(rest))


def _lies_apart(value: float, count: int, strong: bool, rest: np.ndarray) -> bool:
    low, middle, high = np.percentile(rest, [0, 50, 100])
    if value < 0 and low >= (0 if strong else _CLEARLY_POSITIVE):
        return True
    gap = max(low - value, value - high)
    reach = max(high - low, abs(value) / 2)
    piled_up = count >= 3 and len(np.unique(rest)) >= 10
    if strong or piled_up:
        reach /= 4
    # In a long tail, as of incomes or counts, wide gaps are usual.
    above, below = high - middle, middle - low
    in_a_long_tail = above > 3 * below if value > high else below > 3 * above
    if in_a_long_tail and len(np.unique(rest)) >= 5:
        reach = max(reach, (high - low) * (1 if strong or piled_up else 3))
    return bool(gap > reach)


def _unfamiliar(values: np.ndarray) -> set[float]:
    """Any other whole number that an end of the column repeats: -1 among ages, or 1e30."""
    distinct, counts = np.unique(values, return_counts=True)
    if len(distinct) < 6:
        return set()
    found = set()
    for end, rest in ((0, distinct[1:]), (-1, distinct[:-1])):
        value = float(distinct[end])
        gap = abs(value - rest[end])
        only_negative = value < 0 <= rest[0] and rest[-1] > 1
        apart = gap > 10 * np.ptp(rest) or (only_negative and gap > 3 * np.median(np.diff(rest)))
        if value and value.is_integer() and counts[end] >= 3 and apart:
            found.add(value)
    return found


def apply_codes(codes: Codes, columns: list[Column]) -> list[str]:
    """Empty the cells of each missing code, note each real one, and return lines for the report."""
    example = 'such as codes={-999: "missing", ("age", 99): "real"}'
    if not isinstance(codes, Mapping):
        raise ValueError(f"codes= takes a dict, {example}.")
    meanings: dict[Column, dict[float, str]] = {column: {} for column in columns}
    # A word on one column comes last, so that it overrules a word on them all.
    for code in sorted(codes, key=lambda code: isinstance(code, tuple)):
        name, value = code if isinstance(code, tuple) and len(code) == 2 else (None, code)
        if not isinstance(value, Real) or codes[code] not in ("missing", "real"):
            raise ValueError(f'codes= calls each number "missing" or "real", {example}.')
        for column in columns if name is None else _one_named(str(name), columns):
            meanings[column][float(value)] = codes[code]
    emptied: dict[float, list[str]] = {}
    for column in columns:
        for number, meaning in meanings[column].items():
            held = column.values == number
            if meaning == "real":
                column.real.add(number)
            elif held.any():
                column.values[held] = np.nan
                column.cells = ["?" if h else c for c, h in zip(column.cells, held, strict=True)]
                emptied.setdefault(number, []).append(column.name)
    return [f"Read {clean(v)} as missing in {listing(names)}." for v, names in emptied.items()]


def _one_named(name: str, columns: list[Column]) -> list[Column]:
    found = named(name, columns)
    if len(found) != 1:
        names = listing((column.name for column in columns), 40)
        raise ValueError(f"codes= names the column {name!r}. Give one of {names}.")
    return found


def check_codes(
    chosen: list[Column], columns: list[Column], keep: np.ndarray, lines: pd.Index
) -> None:
    """Refuse if a row to keep has a suspect in a chosen column, and the user has not settled it."""
    places = []
    for column in chosen:
        for value in suspects(column.values):
            if value not in column.real and np.any(column.values[keep] == value):
                places.append((column, value))
    if not places:
        return
    # A number that is ordinary in another column must not be called missing there.
    ordinary = {
        value
        for value in {value for _, value in places}
        if any(value in c.values and value not in suspects(c.values) for c in columns)
    }
    codes: list[Code] = []
    said = []
    for column, value in places:
        number = int(value) if value.is_integer() and abs(value) < 1e15 else value
        codes.append((column.name, number) if value in ordinary else number)
        where = listing(lines[keep & (column.values == value)].tolist(), 5)
        said.append(f"{column.name!r} holds {number} at {lines.name} {where}.")
    if len(said) > 4:
        said[4:] = [f"There are {len(said) - 4} more such cases."]
    why = "Such a number, apart from the rest of its column, often stands for a missing value."
    codes = list(dict.fromkeys(codes))
    example = ", ".join(f'{code!r}: "missing"' for code in codes[:8])
    advice = f'Give codes={{{example}}} to drop those rows, or "real" to keep the number.'
    refusal = Refusal(" ".join([*said, why]), "codes", advice)
    refusal.codes = codes
    raise refusal
