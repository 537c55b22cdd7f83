"""Weka's ARFF, in which each attribute declares its type.

SciPy's and scikit-learn's readers give no line numbers, for the index or for an error, and
SciPy's refuses string attributes and sparse rows.
"""

import re

from svmviz_tables.grid import Cell, Grid
from svmviz_tables.refusals import check_shape, listing

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_BEFORE_COMMENT = re.compile(rf"(?:(?<!\w)(?:{_QUOTED})|[^%])*+")
_VALUE = re.compile(rf"{_QUOTED}|[^,\s][^,\t]*")
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(?:{{(.*)}}|(\w*))", re.I)
_PAIR = re.compile(rf"\s*(\d{{1,9}})\s+({_QUOTED}|[^,}}]+)\s*[,}}]")
_WEIGHT = re.compile(r"(?<=.)[,\s]\s*{\s*([+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)\s*}$")


def read_arff(lines: list[str]) -> Grid:
    _check_size(lines)
    grid = Grid([], separator=",", format="ARFF")
    omitted: list[Cell] = []  # What a sparse row leaves out: 0, or the first nominal value.
    nominal: dict[int, set[str]] = {}
    weights: dict[float, int] = {}  # The first line that has each.
    for number, line in enumerate(lines, 1):
        line = _BEFORE_COMMENT.findall(line)[0].strip()
        if match := _ATTRIBUTE.match(line):
            if grid.rows:
                raise ValueError(f"Line {grid.rows[0][0]} is among the @attribute lines. Fix it.")
            kind = match[3].lower() if match[2] is None else "nominal"
            if kind in ("real", "integer"):
                kind = "numeric"
            if kind not in ("numeric", "nominal", "string", "date"):
                raise ValueError(
                    f"Line {number}: the type {match[3]!r} cannot be read. Use numeric, string, "
                    "date or {values}. In Weka, flatten a relational attribute first."
                )
            if values := _values(match[2] or ""):
                nominal[len(omitted)] = {*values, "?"}
            omitted.append(0.0 if kind == "numeric" else [*values, "?"][0])
            grid.names.append(_unquote(match[1]))
            grid.types.append(kind)
        elif omitted and line and line[0] != "@":
            check_shape(1, line.count(",") // 10)  # Some commas may be inside text.
            weight = _WEIGHT.search(line)
            weights.setdefault(float(weight[1]) if weight else 1.0, number)
            cells = _row(number, _WEIGHT.sub("", line), omitted)
            for j, declared in nominal.items():
                if cells[j] not in declared:
                    raise ValueError(
                        f"Line {number}: {listing([cells[j]])} is not a declared value of "
                        f"{grid.names[j]!r}. Correct it, or add it to the @attribute line."
                    )
            grid.rows.append((number, cells))
    if len(weights) > 1:
        examples = [f"{weight:g} at line {number}" for weight, number in weights.items()][:2]
        raise ValueError(
            f"The rows have different weights ({' and '.join(examples)}), but a fit counts each "
            "row once. Delete the weights in {braces}, and repeat a row that should count more."
        )
    return grid


def _check_size(lines: list[str]) -> None:
    """Count rows and columns by how the lines start, which is far quicker than parsing them."""
    starts = [line.lstrip()[:10].lower() for line in lines]
    below = starts[starts.index("@attribute") :]
    rows = sum(start[:1] not in ("", "%", "@") for start in below)
    check_shape(rows, below.count("@attribute"))


def _row(number: int, line: str, omitted: list[Cell]) -> list[Cell]:
    if line.startswith("{"):
        pairs = _PAIR.findall(line)
        given = {int(index): _unquote(value) for index, value in pairs}
        stray = _PAIR.sub("", line).strip("{}, \t")
        if stray or len(given) < len(pairs) or max(given, default=0) >= len(omitted):
            raise ValueError(
                f"Line {number} is not {{index value, ...}} with each index once, from 0 to "
                f"{len(omitted) - 1}. Correct or delete it."
            )
        return [given.get(j, zero) for j, zero in enumerate(omitted)]
    cells = _values(line)
    if len(cells) == 1:
        cells = [_unquote(word) for word in re.findall(rf"{_QUOTED}|\S+", line)]
    if len(cells) != len(omitted):
        raise ValueError(
            f"Line {number} has {len(cells)} values for {len(omitted)} attributes. "
            "Correct or delete it; ? marks a missing value."
        )
    return [*cells]


def _values(text: str) -> list[str]:
    return [_unquote(token) for token in _VALUE.findall(text)]


def _unquote(token: str) -> str:
    token = token.strip()
    return re.sub(r"\\(.)", r"\1", token[1:-1]).strip() if re.fullmatch(_QUOTED, token) else token
