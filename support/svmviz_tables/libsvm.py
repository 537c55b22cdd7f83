"""LIBSVM's lines of `label index:value ...`, in which an omitted value is 0."""

import re

from svmviz_tables.grid import Grid
from svmviz_tables.refusals import MAX_CELLS, MAX_COLUMNS, check_limit, check_shape

_PAIR = re.compile(r"(\d{1,30}):(\S+)")
_INDEX = re.compile(r"\s(\d{1,30}):")
_LABELS = re.compile(r"[+-]?\d+(,[+-]?\d+)+")


def is_libsvm(words: list[str]) -> bool:
    """A label, then pairs. The last word may have been cut short, and 09:30 is a time."""
    pairs = [re.fullmatch(r"(0|[1-9]\d*|qid):[^:;|]+", word) for word in words[1:3]]
    several = _LABELS.fullmatch(words[0]) and "," not in words[1]
    return all(pairs) and bool(several or not re.search(r"[,;|/]|\d-\d", words[0]))


def read_libsvm(lines: list[str]) -> Grid:
    uncommented = (line.partition("#")[0] for line in lines)
    numbered = {number: line for number, line in enumerate(uncommented, 1) if line.strip()}
    indices = _indices(numbered)
    names = ["label", *(f"feature {i}" for i in indices)]
    grid = Grid([], names=names, separator=",", format="LIBSVM")
    for number, line in numbered.items():
        words = [word for word in line.split() if not word.startswith("qid:")]
        if not words:
            continue
        if _LABELS.fullmatch(words[0]):
            raise ValueError(
                f"Line {number} has several labels ({words[0]}): this is multi-label LIBSVM. "
                "Pick one label, and begin each line with +1 if it has that label, or else -1."
            )
        pairs = {int(pair[1]): pair[2] for pair in map(_PAIR.fullmatch, words[1:]) if pair}
        if len(pairs) != len(words) - 1 or ":" in words[0]:
            raise ValueError(
                f"Line {number} is not LIBSVM's 'label index:value ...' with each index once. "
                "Correct it, or put # before it."
            )
        grid.rows.append((number, [words[0], *(pairs.get(i, 0.0) for i in indices)]))
    return grid


def _indices(lines: dict[int, str]) -> range:
    """The features' indices. A file that is too large is refused here, before it is parsed."""
    check_shape(len(lines), 1)
    check_limit(sum(line.count(":") for line in lines.values()), MAX_CELLS, "cells")
    first = last = 1
    for number, line in lines.items():
        indices = [first, last, *map(int, _INDEX.findall(line))]
        first, last = min(indices), max(indices)
        check_limit(last, MAX_COLUMNS, f"columns, and line {number} has index {last}")
    check_shape(len(lines), last - first + 2)
    return range(first, last + 1)
