"""The boxes of an exercise that is checked in the page, named as its cell names them."""

import re
from dataclasses import dataclass
from typing import Any

_ASSIGNED = re.compile(r"(?m)^(\w+) = ([^#\n]*\.\.\.[^#\n]*)(?:# *(.*))?$")


@dataclass(frozen=True)
class Row:
    """`boxes` names each box of the row, for the part of the answer with this index."""

    part: int
    label: str
    boxes: list[str]
    options: list[str]
    remark: str = ""


def rows(parts: list[dict[str, Any]], code: str) -> list[Row]:
    if not parts[0]["label"]:
        return _from_the_cell(parts[0], code)
    lines = [line for line in code.splitlines() if "..." in line]
    found = []
    for k, part in enumerate(parts):
        label = part["label"]
        own = [n for n, line in enumerate(lines) if f'"{label}"' in line and line.count("...") == 1]
        remark = lines[own[0]].partition("#")[2].strip() if own else ""
        boxes = _numbered(label, len(part.get("right", [0])))
        found.append((own or [k], Row(k, label, boxes, _options(part), remark)))
    return [row for _, row in sorted(found, key=lambda pair: pair[0])]


def _from_the_cell(part: dict[str, Any], code: str) -> list[Row]:
    """An answer in one part, which its cell may have spread over `w = (..., ...)` and `b = ...`."""
    size = len(part.get("right", [0]))
    options = _options(part)
    lines = [
        (name, blanks.count("..."), remark) for name, blanks, remark in _ASSIGNED.findall(code)
    ]
    if sum(count for _, count, _ in lines) != size:
        lines = [("answer", size, "")]
    found = []
    for name, count, remark in lines:
        name = name.replace("_", " ")
        names = remark.split(", ")
        remark_names_each_box = size > 1 and len(names) == size and " and " not in remark
        if remark_names_each_box:
            found += [Row(0, each, [each], options) for each in names]
        else:
            found.append(Row(0, name, _numbered(name, count), options, remark))
    return found


def _options(part: dict[str, Any]) -> list[str]:
    return [option for option, _ in part.get("options", ())]


def _numbered(name: str, count: int) -> list[str]:
    return [name] if count == 1 else [f"{name}, number {k + 1} of {count}" for k in range(count)]
