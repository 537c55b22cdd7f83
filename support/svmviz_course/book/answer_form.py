"""The boxes of an exercise that is checked in the page, named after the names in its cell."""

import re
from dataclasses import dataclass
from typing import Any

_ASSIGNED = re.compile(r"(?m)^(\w+) = ([^#\n]*\.\.\.[^#\n]*)(?:# *(.*))?$")
_OF_PYTHON = re.compile(r"""\b(True|False|None|list|tuple|dict|array|string|np)\b|"|\.\.\.""")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SPELLINGS = {
    "answer": "Answer",
    "svm": "SVM",
    "alpha": "α",
    "beta": "β",
    "gamma": "γ",
    "epsilon": "ε",
    "eta": "η",
    "lambda": "λ",
    "mu": "μ",
    "xi": "ξ",
    "phi": "φ",
}


@dataclass(frozen=True)
class Row:
    """`boxes` names each box of the row, for the part of the answer with this index.

    `options` has the words to show for each value that a menu offers.
    """

    part: int
    label: str
    boxes: list[str]
    options: dict[str, str]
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
        row = _row(k, label, len(part.get("right", [0])), _options(part), remark)
        found.append((own or [k], row))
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
        names = remark.split(", ")
        remark_names_each_box = size > 1 and len(names) == size and " and " not in remark
        if remark_names_each_box and len(lines) == 1 and not _OF_PYTHON.search(remark):
            found += [_row(0, each, 1, options) for each in names]
        else:
            found.append(_row(0, name, count, options, remark))
    return found


def _row(part: int, name: str, count: int, options: dict[str, str], remark: str = "") -> Row:
    label = _in_words(name)
    boxes = [f"{label}, number {k + 1} of {count}" for k in range(count)] if count > 1 else [label]
    return Row(part, label, boxes, options, "" if _OF_PYTHON.search(remark) else remark)


def _in_words(name: str) -> str:
    """`best_alpha` reads "best α", and `w_1` reads "w₁"."""
    words = re.sub(r"[a-z]+", lambda word: _SPELLINGS.get(word[0], word[0]), name)
    words = re.sub(r"\b([^\W\d_])_?(\d+)\b", lambda m: m[1] + m[2].translate(_SUBSCRIPTS), words)
    return words.replace("_", " ").strip()


def _options(part: dict[str, Any]) -> dict[str, str]:
    values = [value for value, _ in part.get("options", ())]
    return {value: {"True": "yes", "False": "no"}.get(value, value) for value in values}
