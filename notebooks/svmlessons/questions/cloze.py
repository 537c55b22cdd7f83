"""The boxes of a part, in the syntax of Moodle's embedded-answer (cloze) questions.

A box is `{weight:TYPE:=right~%0%wrong#feedback}`. Moodle marks each box alone, by the first of
its entries that matches.
"""

import html
import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from svmlessons.kit import number, rounding, symbols
from svmlessons.kit.judges import one_of
from svmlessons.questions.boxes import CATEGORIES, boxes, in_boxes
from svmlessons.questions.question import Part

_NEARLY = "That is close. Keep every digit until the end, and then round to the nearest."
_WIDTH = 10


class _Mistake(NamedTuple):
    values: list[float]
    shown: str
    message: str


def box_count(part: Part, names: list[str]) -> int:
    sort, labels = boxes(part, names)
    return 1 if sort == "ticks" else len(labels)


def cloze_boxes(part: Part, names: list[str], weight: int) -> list[str]:
    """Each of them has this weight. The feedback is in the current notation."""
    sort = boxes(part, names).sort
    right = in_boxes(part.answer, part, names)
    mistakes = []
    for answer, message in part.mistakes:
        values = in_boxes(answer, part, names)
        words = [CATEGORIES[int(v)] if sort == "categories" else number(v, 4) for v in values]
        mistakes.append(_Mistake(values, f"({', '.join(words)})", symbols(message)))
    if sort == "ticks":
        return [_box(weight, "MULTICHOICE", _sets_of_points(names, right, mistakes))]
    if sort == "categories":
        return [
            _box(weight, "MULTICHOICE", _categories(value, k, mistakes))
            for k, value in enumerate(right)
        ]
    return [
        _box(weight, "NUMERICAL", _numbers(value, k, mistakes)) for k, value in enumerate(right)
    ]


def _sets_of_points(names: list[str], right: list[float], mistakes: list[_Mistake]) -> list[str]:
    """Every set, in one list. Moodle would mark tick boxes one by one, and so reward a guess."""
    entries = []
    for size in range(len(names) + 1):
        for chosen in combinations(names, size):
            ticks = [float(name in chosen) for name in names]
            feedback = one_of(mistake.message for mistake in mistakes if mistake.values == ticks)
            entries.append(_entry(", ".join(chosen) or "none", ticks == right, feedback))
    return entries


def _categories(right: float, box: int, mistakes: list[_Mistake]) -> list[str]:
    entries = []
    for index, category in enumerate(CATEGORIES):
        causes = [mistake for mistake in mistakes if mistake.values[box] == index]
        entries.append(_entry(category, index == right, _feedback(causes)))
    return entries


def _numbers(right: float, box: int, mistakes: list[_Mistake]) -> list[str]:
    mistakes = [mistake for mistake in mistakes if not rounding.equal(mistake.values[box], right)]
    entries = [_entry(_interval(right), True)]
    for value in (mistake.values[box] for mistake in mistakes):
        causes = [mistake for mistake in mistakes if _look_alike(mistake.values[box], value)]
        entries.append(_entry(_interval(value), False, _feedback(causes)))
    # A box is as wide as its longest number. This one makes all alike, so that none is a clue.
    padded = f"{right:.{_WIDTH}f}"[:_WIDTH]
    near = max(2 * float(rounding.tolerance(right)), abs(right) / 100)
    entries.append(_entry(f"{padded}:{_decimal(near)}", False, _NEARLY))
    return list(dict.fromkeys(entries))


def _look_alike(first: float, second: float) -> bool:
    return abs(first - second) <= rounding.allowance(first) + rounding.allowance(second)


def _interval(value: float) -> str:
    return f"{_decimal(value)}:{_decimal(rounding.allowance(value))}"


def _decimal(value: float) -> str:
    return f"{value:.6f}".rstrip("0").removesuffix(".")


def _feedback(causes: Sequence[_Mistake]) -> str:
    """A box cannot see the others of its part, so it says which whole answer a message is for."""
    if all(len(mistake.values) == 1 for mistake in causes):
        return one_of(mistake.message for mistake in causes)
    messages = defaultdict(list)
    for mistake in causes:
        messages[mistake.shown].append(mistake.message)
    return " ".join(
        f"If your whole answer is {shown}: {one_of(said)}" for shown, said in messages.items()
    )


def _entry(answer: str, is_right: bool, feedback: str = "") -> str:
    if is_right:
        return f"={answer}"
    return f"%0%{answer}#{_escaped(feedback)}" if feedback else f"%0%{answer}"


def _escaped(text: str) -> str:
    """Moodle decodes the entities once on import, and later shows the result as HTML."""
    twice = html.escape(html.escape(text, quote=False), quote=False)
    return re.sub(r"[}~\\]", lambda found: f"&#{ord(found[0])};", twice)


def _box(weight: int, box_type: str, entries: list[str]) -> str:
    return f"{{{weight}:{box_type}:{'~'.join(entries)}}}"
