"""A question as HTML, with boxes for its answer. The HTML gives no answer away.

Every box holds a number: a tick is 1 or 0, and a category is its index in CATEGORIES.
"""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from markupsafe import Markup

from svmlessons.questions.question import Part, Question, Written
from svmlessons.questions.templating import Templates
from svmviz_course.book import prose
from svmviz_course.book.templates import TEMPLATES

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


def question_html(question: Question, figure: str, notation: str = "w") -> str:
    """`figure` is the address of the picture of its bare points, if it has one."""
    names = point_names(question)
    forms = [
        {"boxes": boxes(part, names), "written": any(isinstance(m, Written) for m in part.scheme)}
        for part in question.parts
    ]
    fields = Templates(notation).fields(question, figure)
    return str(macros().question(fields, forms))


@cache
def inline(text: str) -> Markup:
    """One paragraph of a question's own text."""
    return Markup(prose.markdown(text, Path()).strip().removeprefix("<p>").removesuffix("</p>"))


@cache
def macros() -> Any:
    template = TEMPLATES.get_template("practice_question.html.jinja")
    return template.make_module({"inline": inline, "categories": CATEGORIES})
