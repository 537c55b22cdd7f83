"""A question as an exercise that a student can check."""

import base64
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes

import svmviz
from svmlessons.kit import get_notation, in_notation, symbols
from svmlessons.kit.answers import categories, fractions_in, numbers
from svmlessons.kit.exercise import Exercise, Feedback, Unfinished, Wrong, blank_parts
from svmlessons.kit.judges import fault, one_of
from svmlessons.kit.rounding import close
from svmlessons.questions import figures, markup, sheets
from svmlessons.questions.kinds import draw
from svmlessons.questions.question import Part, Question
from svmlessons.questions.templating import Templates


class Problem(Exercise):
    """Shows its question when displayed. The answer is a dict with an entry for each part.

    Parts that are still `...` are passed over, so a student can check one at a time.
    """

    def __init__(self, question: Question) -> None:
        self.question, self._notation = question, get_notation()
        hints = [question.nudge]
        for numeral, part in zip(markup.NUMERALS, question.parts, strict=False):
            hints.append(f"({numeral}) {part.hint}")
        steps = Templates(self._notation).question("solved", question, scheme=False)
        super().__init__(
            self._judge_parts,
            hints=[in_notation(hint, self._notation) for hint in hints],
            solution=f"{in_notation(question.title, self._notation)}.\n\n{steps}",
        )

    def _ipython_display_(self) -> None:
        body = Templates(self._notation).question("asked", self.question)
        sheets.display(self.question, body, self._notation, solved=False)

    def _praise(self, answer: Any) -> str:
        if isinstance(answer, Mapping):
            answer = {k: value for k, value in answer.items() if not _untouched(value)} or ...
        return super()._praise(answer)

    def _feedback(self, answer: Any, cell: str) -> Feedback:
        with sheets.notation_set_to(self._notation):
            return super()._feedback(answer, cell)

    def _worked(self) -> str:
        if not self.question.drawn:
            return super()._worked()
        with sheets.notation_set_to(self._notation):
            png = figures.picture(figures.figure(self.question, solved=True), "png")
        source = f"data:image/png;base64,{base64.b64encode(png).decode()}"
        return f"{super()._worked()}\n\n![The solution, drawn]({source})"

    def _judge_parts(self, answer: Any) -> str:
        keys = [part.key for part in self.question.parts]
        if isinstance(answer, Mapping) and "residuals" in keys:  # saved notebooks say "errors"
            answer = {"residuals" if k == "errors" else k: value for k, value in answer.items()}
        if not isinstance(answer, Mapping) or not set(answer) <= set(keys):
            form = ", ".join(f'"{key}": ...' for key in keys)
            raise Wrong("Give the answer in this form:", detail=f"{{{form}}}")
        right: list[str] = []
        left: list[str] = []
        for numeral, part in zip(markup.NUMERALS, self.question.parts, strict=False):
            if part.key in answer:
                try:
                    self._judge_part(part, answer[part.key])
                except Wrong as wrong:
                    message = f"{_so_far(right)}Part ({numeral}): {wrong}"
                    raise Wrong(message, detail=wrong.detail, draw=self._line(answer)) from None
                right.append(f"({numeral})")
            else:
                left.append(f"({numeral})")
        if left:
            raise Unfinished(f"{_so_far(right)}Still to do: {', '.join(left)}.")
        return "Every part is correct. Change the seed for new numbers."

    def _judge_part(self, part: Part, answer: Any) -> None:
        names = [point.name for point in self.question.case.points]
        given = _read(answer, part, names)
        otherwise = _pointer(given, part, names)
        if isinstance(given, np.ndarray):
            exact = np.resize(fractions_in(answer), given.shape)
            message = fault(given, part.answer, part.mistakes, otherwise=otherwise, exact=exact)
        elif given == part.answer:
            message = ""
        else:
            message = one_of(say for slip, say in part.mistakes if given == slip) or otherwise
        if message:
            raise Wrong(symbols(message))

    def _line(self, answer: Mapping[str, Any]) -> Callable[[Axes], Any] | None:
        """A drawing of the student's own line, if the answer has one."""
        with suppress(KeyError, Wrong, ValueError):
            line = svmviz.Line(
                numbers(answer["weights"], (2,)), float(numbers(answer["offset"], ()))
            )
            X, y = figures.arrays(self.question.case)
            layers = ("boundary", "margin", "w")
            as_chosen = sheets.notation_set_to(self._notation)
            return as_chosen(partial(svmviz.plot, line, X=X, y=y, layers=layers, title="Your line"))
        return None


def practice(kind: str, *, seed: int | str) -> Problem:
    """A problem of this kind, in the current notation. Sheets draw from a separate stream."""
    return Problem(draw(kind, seed, "practice"))


def _untouched(answer: Any) -> bool:
    return set(blank_parts(answer)) == {True}


def _pointer(given: Any, part: Part, names: list[str]) -> str:
    """Where to look, in a wrong answer that no listed mistake explains."""
    if isinstance(given, frozenset):
        extra = sorted(given - part.answer)
        return f"{extra[0]} does not belong." if extra else "A point is missing."
    if np.ndim(given):
        good = [
            mine == true if isinstance(true, str) else close(mine, true)
            for mine, true in zip(given, part.answer, strict=True)
        ]
        if part.per_point:
            off = [name for name, right in zip(names, good, strict=True) if not right]
            return f"Look again at {', '.join(off or names)}."
        if sum(good) == 1 == len(good) - 1:
            return f"Only the {'first' if good[0] else 'second'} number is right. Check the other."
        if len(good) > 2 and not all(good) and any(good):
            return f"Look again at number {good.index(False) + 1} of the {len(good)}."
    return "That is not the value. Check your arithmetic, or ask for a hint."


def _so_far(right: list[str]) -> str:
    return f"Right so far: {', '.join(right)}. " if right else ""


def _read(answer: Any, part: Part, names: list[str]) -> Any:
    """A student's answer, in the type of the right one."""
    if isinstance(part.answer, frozenset):
        letters = re.sub(r"\b(AND|NONE)\b|[\s,;]", "", _joined(answer).upper())
        if not set(letters) <= set(names):
            raise Wrong(f'Name points from {names[0]} to {names[-1]}, as in "P, R", or say "none".')
        return frozenset(letters)
    if part.per_point and isinstance(part.answer[0], str):
        return tuple(categories(answer, len(names)))
    if isinstance(answer, str) and not np.ndim(part.answer):
        answer = answer.strip("() ")  # The table of conditions writes them as (6).
        answer = (
            {"yes": 1, "no": 0}.get(answer.lower(), answer) if part.key == "verdict" else answer
        )
    what = f"{len(names)} numbers, one for each point" if part.per_point else ""
    return numbers(answer, np.shape(part.answer), what=what)


def _joined(answer: Any) -> str:
    many = isinstance(answer, list | tuple | set | frozenset | np.ndarray)
    return ", ".join(map(str, answer)) if many else str(answer)
