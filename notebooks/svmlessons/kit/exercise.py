"""The one shape of an exercise: `check`, `hint` and `solution`."""

import base64
import html
import io
import linecache
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, Literal

import numpy as np
from IPython import get_ipython
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from svmlessons.kit.blanks import Blanks
from svmlessons.kit.showing import Note, ShownOnce
from svmlessons.kit.student_code import POWERS, bare, means_a_power, source_of

Draw = Callable[[Axes], object]
Verdict = Literal["right", "wrong", "unfinished", "not attempted"]
_LOOK = {
    "right": ("Right.", "#0f9d74"),
    "wrong": ("Not yet.", "#d6408b"),
    "unfinished": ("Not finished.", "#888888"),
    "not attempted": ("Not attempted.", "#888888"),
}
OTHERWISE = "That is not the answer."
watchers: list[Callable[["Exercise", "Feedback"], None]] = []  # each is called after every check


class NotAttempted(Exception):
    """A judge raises this when the answer turns out to be untouched."""


class Unfinished(Exception):
    """A judge raises this when parts of the answer are still to do."""


class Wrong(Exception):
    """A judge raises this with the likely mistake, the input that shows it, and a picture."""

    def __init__(self, message: str, *, detail: str = "", draw: Draw | None = None) -> None:
        super().__init__(message)
        self.detail = str(detail)
        self.draw = draw


class BrokenJudge(Exception):
    """The judge gave no verdict, whatever the answer was."""


def praise_in(result: object) -> str:
    """The praise in what a judge returned. Only a sentence or True means a right answer."""
    if isinstance(result, str):
        return result
    if not isinstance(result, bool | np.bool_):
        raise BrokenJudge(
            f"Its judge returned {result!r}. It must return a sentence, True or False, or "
            "raise Wrong."
        )
    if not result:
        raise Wrong(OTHERWISE)
    return ""


@dataclass(frozen=True, repr=False)
class Feedback(ShownOnce):
    """What `check` returns. It is true when the answer is right."""

    verdict: Verdict
    message: str
    detail: str = ""
    draw: Draw | None = None

    @cached_property
    def png(self) -> bytes:
        if self.draw is None:
            return b""
        figure = Figure((6.4, 3.2), layout="compressed")
        out = io.BytesIO()
        try:
            self.draw(figure.subplots())
            figure.savefig(out, format="png", dpi=90, bbox_inches="tight")
        except Exception:  # an answer too wild to draw still gets its message
            return b""
        return out.getvalue()

    def __bool__(self) -> bool:
        return self.verdict == "right"

    def formats(self) -> dict[str, str]:
        text = f"{_LOOK[self.verdict][0]} {self.message}\n{self.detail}".strip()
        return {"text/html": self._repr_html_(), "text/plain": text}

    def _repr_html_(self) -> str:
        heading, colour = _LOOK[self.verdict]
        parts = [f"<b>{heading}</b> {html.escape(self.message)}"]
        if self.detail:
            parts.append(f'<pre style="margin: 0.5em 0">{html.escape(self.detail)}</pre>')
        if self.png:
            source = f"data:image/png;base64,{base64.b64encode(self.png).decode()}"
            parts.append(f'<br><img alt="Your answer, drawn on the data" src="{source}">')
        # The classes keep MathJax away from a student's dollar signs.
        return (
            '<div class="tex2jax_ignore mathjax_ignore" '
            f'style="border-left: 4px solid {colour}; padding: 0.3em 0.7em">{"".join(parts)}</div>'
        )


class Exercise:
    """A judge, hints that give more away step by step, and a worked solution in Markdown.

    `judge(answer)` returns a sentence or True for a right answer. Otherwise it raises Wrong, or
    returns False. `blanks` lets the web book check an answer. A judge may bring its own.
    """

    def __init__(
        self,
        judge: Callable[[Any], str | bool],
        *,
        hints: str | Sequence[str] = (),
        solution: str = "",
        blanks: Blanks | None = None,
    ) -> None:
        if not callable(judge):
            raise ValueError(f"{judge!r} is no judge. Give a function, or one such as Value(0.5).")
        if not isinstance(solution, str):
            raise ValueError("The solution must be text, in Markdown. Put it in quotes.")
        if hasattr(judge, "check_mistakes"):
            judge.check_mistakes()
        self.judge = judge
        self.blanks: Blanks | None = blanks or getattr(judge, "blanks", None)
        self._hints = (hints,) if isinstance(hints, str) else tuple(hints)
        self._solution = solution
        self._hints_given = 0

    def __repr__(self) -> str:
        return "An exercise. Use .check(answer), .hint() or .solution()."

    def check(self, answer: object = ...) -> Feedback:
        """Judge an answer, and show the verdict. This never raises, so Run All goes on."""
        feedback = self._feedback(answer, _calling_cell()).show()
        for watcher in watchers:
            watcher(self, feedback)
        return feedback

    def _praise(self, answer: object) -> str:
        blanks = blank_parts(answer)
        if any(blanks):
            raise NotAttempted if all(blanks) else Unfinished("Replace each remaining ... too.")
        return praise_in(self.judge(answer))

    def _feedback(self, answer: object, cell: str) -> Feedback:
        try:
            return Feedback("right", self._praise(answer))
        except NotAttempted as blank:
            return Feedback("not attempted", str(blank) or "Replace ... with your answer.")
        except Unfinished as rest:
            return Feedback("unfinished", str(rest))
        except Wrong as wrong:
            if means_a_power(source_of(answer) if callable(answer) else cell):
                return Feedback("wrong", POWERS)  # what ^ gave says nothing of the method
            return Feedback("wrong", str(wrong), wrong.detail, wrong.draw)
        except BrokenJudge as bug:
            return Feedback("unfinished", "The exercise has a bug. Tell its author.", str(bug))
        except Exception as error:
            message = (
                "The check stopped. Either this answer is not of the kind that the question asks "
                "for, or the exercise has a bug."
            )
            return Feedback("unfinished", message, f"{type(error).__name__}: {error}")

    def hint(self) -> Note:
        """The hints so far, and one more each time."""
        total = len(self._hints)
        self._hints_given = min(self._hints_given + 1, total)
        lines = [f"**Hint {k + 1} of {total}.** {self._hints[k]}" for k in range(self._hints_given)]
        if not total:
            lines.append("This exercise has no hints.")
        if self._hints_given < total:
            lines.append("*Run this again for the next hint.*")
        elif self._solution:
            lines.append("*`.solution()` works it through.*")
        return Note("\n\n".join(lines)).show()

    def solution(self) -> Note:
        return Note(f"**Solution**\n\n{self._worked()}").show()

    def help(self) -> tuple[Sequence[str], str]:
        """Every hint and the solution, in Markdown, for a page that folds them away."""
        return self._hints, self._worked()

    def _worked(self) -> str:
        return self._solution.strip() or "This exercise has no worked solution."


def _calling_cell() -> str:
    """The notebook cell that calls `check`, if it calls it once, or else ""."""
    caller = sys._getframe(2)
    if not get_ipython() or caller.f_code.co_name != "<module>":
        return ""
    code = "".join(linecache.getlines(caller.f_code.co_filename))
    return code if bare(code).count(".check(") == 1 else ""


def blank_parts(answer: object) -> list[bool]:
    """For each part of an answer, whether it is still `...`."""
    parts = list(answer.values()) if isinstance(answer, dict) else answer
    if isinstance(parts, list | tuple | set):
        return list(chain.from_iterable(map(blank_parts, parts)))
    return [answer is ...]
