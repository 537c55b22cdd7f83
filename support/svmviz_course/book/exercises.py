"""An exercise of a chapter, as HTML. recording/verdicts.py has described it."""

import json
import re
from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from svmlessons.kit.judges import TOO_FEW_DIGITS
from svmlessons.kit.rounding import NEARLY
from svmviz_course.book import answer_form
from svmviz_course.book.templates import TEMPLATES, highlighted

_CHECKS = re.compile(r"(?m)^(# *)?[\w.]+\.(check|hint|solution)\(.*\n?")


def without_checks(code: str) -> str:
    return _CHECKS.sub("", code).strip()


def exercise_html(
    exercise: dict[str, Any], code: str, links: dict[str, str], markdown: Callable[[str], Markup]
) -> str:
    """`code` is that of its cell, and `links` are those that the template names."""
    parts = exercise.get("parts")
    messages = {"nearly": NEARLY, "too_few_digits": TOO_FEW_DIGITS}
    verdicts = {"parts": parts, "praise": exercise.get("praise"), "messages": messages}
    macros: Any = TEMPLATES.get_template("exercise.html.jinja").make_module(links)
    return macros.exercise(
        rows=answer_form.rows(parts, code) if parts else [],
        verdicts=json.dumps(verdicts, ensure_ascii=False),
        code=highlighted(without_checks(code)),
        in_lab=exercise["in_lab"],
        hints=[markdown(hint) for hint in exercise["hints"]],
        solution=markdown(exercise["solution"]),
    )
