"""A question as HTML, for the book, a homework and a printed sheet."""

from functools import cache
from typing import Any

import jinja2

from svmlessons.questions.boxes import CATEGORIES, boxes, point_names
from svmlessons.questions.markup import marks
from svmlessons.questions.question import Question
from svmlessons.questions.templating import INSTALLED, Templates
from svmviz_pages import with_formulas

PAGES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(INSTALLED / "html"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
)
PAGES.globals.update(inline=with_formulas, marks=marks, categories=CATEGORIES)


@cache
def macros() -> Any:
    return PAGES.get_template("question.html.jinja").module


def question_html(
    question: Question, figure: str, notation: str = "w", *, reason: str = "Your reasoning"
) -> str:
    """With boxes for the answer, which it does not give away.

    `figure` is the HTML of the picture of its bare points, if it has one. `reason` is the label of
    a box for words.
    """
    names = point_names(question)
    forms = [
        {"boxes": boxes(part, names), "reason": reason, "written": len(part.written)}
        for part in question.parts
    ]
    return str(macros().question(Templates(notation).fields(question, figure), forms))
