"""A question as an exercise that a student can check."""

import base64
import re
from collections.abc import Callable, Mapping

import numpy as np
from matplotlib.axes import Axes

import svmviz
from svmlessons.kit import get_notation, in_notation, symbols
from svmlessons.kit.answers import categories, fractions_in, numbers
from svmlessons.kit.exercise import Exercise, Unfinished, Wrong, blank_parts
from svmlessons.kit.judges import fault, one_of
from svmlessons.kit.rounding import close
from svmlessons.questions import figures
from svmlessons.questions.kinds import make_question
from svmlessons.questions.question import Part, Question
from svmlessons.questions.templating import Templates


class Problem(Exercise):
    """Shows its question when displayed. The answer is a dict with an entry for each part.

    Parts that are still `...` are passed over, so a student can check one at a time.
    """

    def __init__(self, question: Question) -> None:
        self.question = question
        self._notation = get_notation()
        hints = [question.first_hint]
        hints += [f"({numeral}) {part.hint}" for numeral, part in question.numbered_parts]
        steps = Templates(self._notation).question("solved", question, scheme=False)
        super().__init__(
            self._judge_parts,
            hints=[in_notation(hint, self._notation) for hint in hints],
            solution=f"{in_notation(question.title, self._notation)}.\n\n{steps}",
        )

    def _ipython_display_(self) -> None:
        body = Templates(self._notation).question("asked", self.question)
        figures.display(body, self.question, self._notation, solved=False)

    def _praise(self, answer: object) -> str:
        if isinstance(answer, Mapping):
            begun = {k: value for k, value in answer.items() if set(blank_parts(value)) != {True}}
            answer = begun or ...
        return super()._praise(answer)

    def _worked(self) -> str:
        if not self.question.has_figure(solved=True):
            return super()._worked()
        (png,) = figures.pictures(self.question, self._notation, solved=True)
        source = f"data:image/png;base64,{base64.b64encode(png).decode()}"
        return f"{super()._worked()}\n\n![The solution, drawn]({source})"

    def _judge_parts(self, answer: object) -> str:
        keys = [part.key for part in self.question.parts]
        if isinstance(answer, Mapping) and "residuals" in keys:  # saved notebooks say "errors"
            answer = {"residuals" if k == "errors" else k: value for k, value in answer.items()}
        if not isinstance(answer, Mapping) or not set(answer) <= set(keys):
            form = ", ".join(f'"{key}": ...' for key in keys)
            raise Wrong("Give the answer in this form:", detail=f"{{{form}}}")
        right: list[str] = []
        left: list[str] = []
        names = [point.name for point in self.question.case.points]
        for numeral, part in self.question.numbered_parts:
            if part.key not in answer:
                left.append(f"({numeral})")
                continue
            try:
                with figures.notation_set_to(self._notation):
                    judge_part(answer[part.key], part, names)
            except Wrong as wrong:
                message = f"{_so_far(right)}Part ({numeral}): {wrong}"
                raise Wrong(message, detail=wrong.detail, draw=self._line(answer)) from None
            right.append(f"({numeral})")
        if left:
            raise Unfinished(f"{_so_far(right)}Still to do: {', '.join(left)}.")
        return "Every part is correct. Change the seed for new numbers."

    def _line(self, answer: Mapping[str, object]) -> Callable[[Axes], object] | None:
        """A drawing of the student's own line, if the answer has one."""
        try:
            w, b = numbers(answer["weights"], (2,)), numbers(answer["offset"], ())
            line = svmviz.Line(w, float(b))
        except (KeyError, Wrong, ValueError):
            return None
        X, y = figures.arrays(self.question.case)

        def draw(ax: Axes) -> None:
            with figures.notation_set_to(self._notation):
                layers = ("boundary", "margin", "w")
                svmviz.plot(line, ax, X=X, y=y, layers=layers, title="Your line")

        return draw


def practice(kind: str, *, seed: int | str) -> Problem:
    """A problem of this kind, in the current notation. No seed gives a question of a sheet."""
    return Problem(make_question(kind, seed, "practice"))


def _so_far(right: list[str]) -> str:
    return f"Right so far: {', '.join(right)}. " if right else ""


def judge_part(answer: object, part: Part, names: list[str]) -> None:
    """Raises Wrong unless the answer is right. `names` are those of the question's points."""
    right = part.answer
    if isinstance(right, frozenset):
        chosen = _read_points(answer, names)
        good = [(name in chosen) == (name in right) for name in names]
        message = _fault_in_words(chosen, part, where_to_look(good, part, names))
    elif isinstance(right, tuple) and isinstance(right[0], str):
        words = tuple(categories(answer, len(names)))
        good = [word == true for word, true in zip(words, right, strict=True)]
        message = _fault_in_words(words, part, where_to_look(good, part, names))
    else:
        given = _read_numbers(answer, part, names)
        value = np.array(right, float)
        slips = [(np.array(slip, float), say) for slip, say in part.mistakes]
        good = list(map(close, given.ravel(), value.ravel()))
        exact = np.resize(fractions_in(answer), given.shape)
        otherwise = where_to_look(good, part, names)
        message = fault(given, value, slips, otherwise=otherwise, exact=exact)
    if message:
        raise Wrong(symbols(message))


def _fault_in_words(given: object, part: Part, otherwise: str) -> str:
    if given == part.answer:
        return ""
    return one_of(say for slip, say in part.mistakes if given == slip) or otherwise


def where_to_look(good: list[bool], part: Part, names: list[str]) -> str:
    """What to say if no listed mistake explains an answer. `good` marks its right entries.

    An answer that names some of the points has an entry for every point.
    """
    if isinstance(part.answer, frozenset):
        misplaced = {name for name, right in zip(names, good, strict=True) if not right}
        extra = sorted(misplaced - part.answer)
        return f"{extra[0]} does not belong." if extra else "A point is missing."
    if part.per_point:
        off = [name for name, right in zip(names, good, strict=True) if not right]
        return f"Look again at {', '.join(off or names)}."
    if all(good) or not any(good):
        return "That is not the value. Check your arithmetic, or ask for a hint."
    if len(good) == 2:
        return f"Only the {'first' if good[0] else 'second'} number is right. Check the other."
    return f"Look again at number {good.index(False) + 1} of the {len(good)}."


def _read_points(answer: object, names: list[str]) -> frozenset[str]:
    if isinstance(answer, list | tuple | set | frozenset | np.ndarray):
        answer = ", ".join(map(str, answer))
    letters = frozenset(re.sub(r"\b(AND|NONE)\b|[\s,;]", "", str(answer).upper()))
    if not letters <= set(names):
        raise Wrong(f'Name points from {names[0]} to {names[-1]}, as in "P, R", or say "none".')
    return letters


def _read_numbers(answer: object, part: Part, names: list[str]) -> np.ndarray:
    shape = np.array(part.answer).shape
    if isinstance(answer, str) and not shape:
        answer = answer.strip("() ")  # The table of conditions writes them as (6).
        if part.key == "verdict":
            answer = {"yes": 1, "no": 0}.get(answer.lower(), answer)
    what = f"{len(names)} numbers, one for each point" if part.per_point else ""
    return numbers(answer, shape, what=what)
