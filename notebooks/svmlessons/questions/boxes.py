"""The boxes that take the answer to a part of a question.

Every box holds a number: a tick is 1 or 0, and a category is its index in CATEGORIES.
"""

from typing import Any, NamedTuple

import numpy as np

from svmlessons.questions.question import Part, Question

CATEGORIES = ("non-SV", "free", "bounded")


class Boxes(NamedTuple):
    """`sort` is "ticks", "categories", "points" (a number for each), or "numbers"."""

    sort: str
    labels: list[str]


def point_names(question: Question) -> list[str]:
    return [point.name for point in question.case.points]


def boxes(part: Part, names: list[str]) -> Boxes:
    if isinstance(part.answer, frozenset):
        return Boxes("ticks", names)
    if isinstance(part.answer, tuple) and isinstance(part.answer[0], str):
        return Boxes("categories", names)
    if part.per_point:
        return Boxes("points", names)
    if not isinstance(part.answer, tuple):
        return Boxes("numbers", ["answer"])
    size = len(part.answer)
    return Boxes("numbers", [f"number {k + 1} of {size}" for k in range(size)])


def in_boxes(answer: Any, part: Part, names: list[str]) -> list[float]:
    """What the boxes of a part hold when they give this answer."""
    sort = boxes(part, names).sort
    if sort == "ticks":
        return [float(name in answer) for name in names]
    if sort == "categories":
        return [float(CATEGORIES.index(word)) for word in answer]
    return np.ravel(np.array(answer, float)).tolist()


def from_boxes(values: list[float], part: Part, names: list[str]) -> object:
    """The answer that a part's boxes give, as its judge takes it."""
    sort = boxes(part, names).sort
    if sort == "ticks":
        return [name for name, ticked in zip(names, values, strict=True) if ticked]
    if sort == "categories":
        return [CATEGORIES[int(value)] for value in values]
    return values
